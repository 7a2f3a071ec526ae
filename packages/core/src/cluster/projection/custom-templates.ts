import type { FieldPath } from '../../model/field-path.ts';
import type { CustomPart, Strategy } from '../../model/records.ts';
import { integer, intOrText, isObject, text } from '../../model/shapes/shape.ts';

type Raw = Readonly<Record<string, unknown>>;

/** One group of like pods that a custom resource asks for. */
export interface FoundTemplate extends Omit<CustomPart, 'resource'> {
  /** What the resource calls this group, such as `Worker`. */
  readonly role: string;
  readonly replicas: number | undefined;
  /** In the form of a pod template. */
  readonly template: Raw;
}

/** Kubernetes' own groups, and those whose objects describe other objects, or machines. */
const NOT_WORKLOADS =
  /^(|apps|batch|extensions|policy|autoscaling|(?!sparkoperator).*\.k8s\.io|(.*\.)?(cluster\.x-k8s\.io|kueue\.x-k8s\.io|kyverno\.io|gatekeeper\.sh|keda\.sh|crossplane\.io|karpenter\.sh)|machine\.openshift\.io|image\.toolkit\.fluxcd\.io)$/;
const COUNTS = ['replicas', 'instances', 'count', 'parallelism'];
/** Keys that only wrap a template, and so do not name its pods. */
const WRAPPER = /^(spec|template|pod|podTemplate|podSpec|affinity|jobTemplate)$/;
const DEEPEST = 10;

interface Place {
  readonly value: Raw;
  readonly path: FieldPath;
  /** The objects that hold it, outermost first. */
  readonly above: readonly Raw[];
  readonly role: string;
}

function* placesBelow({ value, path, above, role }: Place): Iterable<Place> {
  if (path.length >= DEEPEST) return;
  const holders = [...above, value];
  for (const [key, child] of Object.entries(value)) {
    if (isObject(child)) {
      const own = WRAPPER.test(key) ? role : key.replace(/(Group)?(Spec|Template)$/, '');
      yield { value: child, path: [...path, key], above: holders, role: own };
    }
    for (const [index, item] of Array.isArray(child) ? child.entries() : []) {
      if (!isObject(item)) continue;
      const own = text.read(item.groupName) ?? text.read(item.name) ?? `${key}-${index}`;
      yield { value: item, path: [...path, key, index], above: holders, role: own };
    }
  }
}

function countIn(holder: Raw): number | undefined {
  return COUNTS.map((key) => integer.read(holder[key])).find((count) => count !== undefined);
}

/** Counts multiply, as JobSet's `replicas` of Jobs that each have a `parallelism`. */
function replicasOf({ value, above, role }: Place): number | undefined {
  const counts = [...above, value].flatMap((holder) => {
    // LeaderWorkerSet's `size` includes the leader, which is a worker unless it has a template of its own.
    const size = 'workerTemplate' in holder && role === 'worker' ? integer.read(holder.size) : undefined;
    const group = size === undefined ? undefined : size - Number('leaderTemplate' in holder);
    return [countIn(holder), group, integer.read(holder.numOfHosts)].filter((count) => count !== undefined);
  });
  return counts.length > 0 ? counts.reduce((product, count) => product * count) : undefined;
}

function isPodSpec({ value, path }: Place): boolean {
  return path.length > 1 && /^(spec|podSpec)$/.test(String(path.at(-1))) && Array.isArray(value.containers);
}

function holdsPlacement({ value }: Place): boolean {
  return Array.isArray(value.tolerations) || isObject(value.nodeSelector) || typeof value.cores === 'number';
}

/** Spark counts in cores, and writes sizes as the JVM does. */
function sparkResources({ cores, coreRequest, memory, gpu }: Raw): Raw | undefined {
  if (typeof cores !== 'number') return undefined;
  const size = text
    .read(memory)
    ?.replace(/^(\d+)([kmgt])b?$/i, (_, n: string, unit: string) => `${n}${unit.toUpperCase()}i`);
  const devices = isObject(gpu) && typeof gpu.name === 'string' ? { [gpu.name]: gpu.quantity } : {};
  return { requests: { cpu: coreRequest ?? cores, memory: size, ...devices } };
}

/** A template of what stands beside the tolerations. The operator writes the containers, so one stands for them all. */
function templateFromFields({ value, above }: Place): Raw {
  const nearest = (key: string): unknown => [...above, value].findLast((holder) => key in holder)?.[key];
  const { tolerations, topologySpreadConstraints, runtimeClassName, nodeAffinity, containers } = value;
  const named = Array.isArray(containers) ? containers.filter(isObject) : [];
  const resources = sparkResources(value) ?? nearest('resources');
  return {
    spec: {
      tolerations,
      runtimeClassName,
      nodeSelector: nearest('nodeSelector'),
      priorityClassName: nearest('priorityClassName'),
      topologySpreadConstraints,
      affinity: nodeAffinity ? { nodeAffinity } : value.affinity,
      containers: [{ name: 'main', resources }, ...named],
    },
  };
}

function templatesAt(place: Place): FoundTemplate[] {
  const { value, path, above, role } = place;
  const found = (form: FoundTemplate['form'], template: Raw): FoundTemplate[] => [
    { form, path, role, replicas: replicasOf(place), template },
  ];
  if (isPodSpec(place)) return found('template', { metadata: above.at(-1)?.metadata, spec: value });
  const below = [...placesBelow(place)].flatMap(templatesAt);
  return below.length === 0 && holdsPlacement(place) ? found('placement', templateFromFields(place)) : below;
}

function namesPods(place: Place): boolean {
  const { image, imageName, containers, replicas, instances } = place.value;
  const isSign =
    [image, imageName].some((each) => typeof each === 'string') ||
    [replicas, instances].some((each) => typeof each === 'number') ||
    Array.isArray(containers);
  return isSign || [...placesBelow(place)].some(namesPods);
}

/** The pods of an object whose kind taintmap does not know, wherever in its spec they are described. */
export function findTemplates(kind: string, apiVersion: string, { spec }: Raw): FoundTemplate[] {
  const group = apiVersion.includes('/') ? (apiVersion.split('/')[0] ?? '') : '';
  if (!isObject(spec)) return [];
  const root: Place = { value: spec, path: ['spec'], above: [], role: 'main' };
  // KEDA's other kinds scale a workload that exists.
  if (NOT_WORKLOADS.test(group) && apiVersion !== '' && !kind.endsWith('ScaledJob')) return [];
  const found = templatesAt(root);
  if (found.length > 0) return found;
  const bare = { path: root.path, role: root.role, replicas: countIn(spec), template: {} };
  const { kind: referred, name } = isObject(spec.workloadRef) ? spec.workloadRef : ({} as Raw);
  if (typeof referred === 'string' && typeof name === 'string')
    return [{ ...bare, form: 'unread', workloadRef: { kind: referred, name } }];
  return namesPods(root) ? [{ ...bare, form: 'unread' }] : [];
}

/** An Argo Rollout's strategy, in a Deployment's terms. Any other operator is taken to remove its old pods first. */
export function customStrategy(spec: Raw): Strategy {
  const { canary, blueGreen } = isObject(spec.strategy) ? spec.strategy : ({} as Raw);
  if (blueGreen) return { rollingUpdate: { maxUnavailable: 0, maxSurge: '100%' } };
  if (!isObject(canary)) return { type: 'Recreate' };
  const [maxUnavailable, maxSurge] = [canary.maxUnavailable, canary.maxSurge].map(intOrText.read);
  return { rollingUpdate: { maxUnavailable, maxSurge } };
}
