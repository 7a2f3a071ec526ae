import {
  admit,
  isShown,
  KINDS,
  quoted,
  quotedOfOwn,
  shownPods,
  shownWorkloads,
  type ClusterRecord,
  type Coverage,
  type Kind,
  type Node,
  type View,
} from '@taintmap/core';

/** Kinds outside namespaces that tell nothing of any team. A new kind is left out until it is listed. */
const SHARED_KINDS: ReadonlySet<string> = new Set<Kind>([
  'Node',
  'StorageClass',
  'CSINode',
  'CSIDriver',
  'RuntimeClass',
  'PriorityClass',
  'NodePool',
  'NodeClaim',
  'ResourceFlavor',
  'ClusterQueue',
  'DeviceClass',
  'ResourceSlice',
  'DeviceTaintRule',
]);

function isOwnVolume(view: View, audience: ReadonlySet<string>, name: string): boolean {
  const volume = view.get('PersistentVolume', name);
  const claim = volume?.spec?.claimRef;
  return volume !== undefined && (claim === undefined || audience.has(claim.namespace ?? ''));
}

export function isInSnapshot(view: View, { kind, namespace, name }: ClusterRecord): boolean {
  const { audience } = view;
  if (audience === 'all' || SHARED_KINDS.has(kind)) return true;
  if (kind === 'PersistentVolume') return isOwnVolume(view, audience, name);
  return audience.has(kind === 'Namespace' ? name : namespace);
}

/** What is left out is marked as not read, so that the snapshot never passes for a cluster with room to spare. */
export function snapshotCoverage(view: View, kind: Kind): Coverage {
  const { audience } = view;
  const coverage = view.coverage(kind);
  if (audience === 'all' || SHARED_KINDS.has(kind)) return coverage;
  const namespaces = [...audience].filter((name) => KINDS[kind].namespaced && view.isComplete(kind, name));
  return { state: 'partial', reason: "the snapshot holds only one person's namespaces", namespaces };
}

function imagesOfAudience(view: View): ReadonlySet<number> {
  const next = shownWorkloads(view).flatMap(({ controller }) =>
    controller ? admit(view, controller).pod : [],
  );
  return new Set([...shownPods(view), ...next].flatMap(({ images }) => images));
}

/** A hash would confirm a guess at another team's image, and only a pod's own images move its score. */
export function withOwnImages(view: View, node: Node): Node {
  if (view.audience === 'all' || !node.images) return node;
  const { hashes, sizes } = node.images;
  const isOwn = (_: number, index: number): boolean =>
    view.memo(imagesOfAudience).has(hashes[index] as number);
  return { ...node, images: { hashes: hashes.filter(isOwn), sizes: sizes.filter(isOwn) } };
}

/** A record's object, without what other programs wrote into it about other teams. */
export function withoutOthers(view: View, record: ClusterRecord, object: unknown): unknown {
  if (view.audience === 'all') return object;
  const quote = record.namespace === '' ? quoted : quotedOfOwn;
  const kept = (value: unknown, key?: string): unknown => {
    if (typeof value === 'string') return key === 'message' ? quote(view, value) : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => kept(item));
    const { namespace = '' } = value as { readonly namespace?: string };
    if (key === 'related' && !isShown(view.audience, { namespace })) return undefined;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, kept(field, name)]));
  };
  return kept(object);
}
