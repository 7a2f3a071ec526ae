import { node, pod, viewOf } from '../../../testing/objects.ts';
import { judge } from '../judge.ts';
import { rankNodes } from '../ranking.ts';

export const HOST = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';

export const zoned = (name, zone, options) => node(name, { labels: { [ZONE]: zone }, ...options });
export const web = (name, on, options) => pod(name, { node: on, labels: { app: 'web' }, ...options });
export const webTerm = { labelSelector: { matchLabels: { app: 'web' } }, topologyKey: ZONE };
export const mounting = (claimName) => ({
  volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }],
});

/** The class `fast`, which waits for the first consumer. */
export function storageClass(provisioner, more) {
  const fields = { provisioner, volumeBindingMode: 'WaitForFirstConsumer', ...more };
  return { kind: 'StorageClass', metadata: { name: 'fast' }, ...fields };
}

/** A claim of 1Gi in the class `fast`. It is bound where it names a volume. */
export function claim(name, spec = {}) {
  const annotations = spec.volumeName && { 'pv.kubernetes.io/bind-completed': 'yes' };
  return {
    kind: 'PersistentVolumeClaim',
    metadata: { name, uid: `uid-${name}`, annotations },
    spec: { storageClassName: 'fast', resources: { requests: { storage: '1Gi' } }, ...spec },
  };
}

/** A free volume of 1Gi in the class `fast`, of the driver `csi`. */
export function volume(name, { zone, labels } = {}) {
  const matchExpressions = [{ key: ZONE, operator: 'In', values: [zone] }];
  return {
    kind: 'PersistentVolume',
    metadata: { name, labels },
    spec: {
      storageClassName: 'fast',
      capacity: { storage: '1Gi' },
      accessModes: ['ReadWriteOnce', 'ReadWriteOncePod'],
      csi: { driver: 'csi', volumeHandle: name },
      nodeAffinity: zone && { required: { nodeSelectorTerms: [{ matchExpressions }] } },
    },
    status: { phase: 'Available' },
  };
}

/** The judgement of a pod with this spec and the label `app=web`, among these objects. */
export function judged(spec, objects, options) {
  const view = viewOf([web('new', undefined, spec), ...objects], options);
  return judge(view, view.pod('default', 'new'));
}

/** The types of that pod's blockers, by node. */
export function blockersOf(spec, objects, options) {
  const judgement = judged(spec, objects, options);
  const typesOn = (each) => judgement.blockers(each).map(({ type }) => type);
  return Object.fromEntries(judgement.view.nodes.map((each) => [each.name, typesOn(each)]));
}

/** One plugin's weighted score for that pod, by feasible node. */
export function scoresOf(plugin, spec, objects, options) {
  const { view, pod: subject, feasibleNodes } = judged(spec, objects, options);
  const ranking = rankNodes(view, subject, feasibleNodes);
  return Object.fromEntries(ranking.map((each) => [each.node, each.plugins[plugin] ?? 0]));
}
