import { counted } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import { conditionOf, type Node } from '../../../model/records.ts';
import { claimNamesOf } from '../../../model/volumes.ts';
import { isBeingDeleted } from '../../../providers/catalogue/index.ts';
import type { Hits, Rule, Wording } from '../rule.ts';
import { allNodes, taintHits, type TaintHit } from '../taint-hits.ts';
import { culprits, removal } from '../wording.ts';

const SHUTDOWN = 'node.cloudprovider.kubernetes.io/shutdown';
const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service';

function describeShutdown(hits: Hits<TaintHit>, view: View): Wording {
  const who = culprits(hits, 'node');
  const names = new Set(hits.map(({ node }) => node.name));
  const pods = [...names].flatMap((name) => view.podsOn(name));
  const claims = pods.flatMap((pod) => claimNamesOf(pod).map((name) => ({ pod, name })));
  const claimed = new Map(
    claims.map(({ pod: { namespace, annotations }, name }) => [
      `${namespace}/${name}`,
      view.get('PersistentVolumeClaim', name, namespace) ?? {
        kind: 'PersistentVolumeClaim',
        namespace,
        name,
        annotations,
        origin: undefined,
      },
    ]),
  );
  const attachments = [...view.all('VolumeAttachment').values()].filter(({ spec }) =>
    names.has(spec?.nodeName ?? ''),
  );
  const volumes = counted(Math.max(claimed.size, attachments.length), 'volume');
  const held =
    pods.length + attachments.length > 0
      ? ` ${counted(pods.length, 'pod')} and ${volumes} are held there.`
      : '';
  return {
    taint: hits[0].taint,
    related: [...pods, ...claimed.values(), ...attachments],
    message: `${who.text} ${who.verb('is', 'are')} shut down, the cloud says.${held}`,
    fix: `Start the instance, or delete it. To free its pods and volumes sooner, add ${OUT_OF_SERVICE}=nodeshutdown:NoExecute, but only when the machine is certainly off.`,
  };
}

export const nodeShutdown: Rule<Node, TaintHit> = {
  id: 'node-shutdown',
  severity: 'warning',
  summary: 'A node that the cloud has shut down, or out-of-service left on a recovered node',
  subjects: allNodes,
  check: (node) =>
    taintHits(
      node,
      ({ key }) =>
        (key === SHUTDOWN && !isBeingDeleted(node)) ||
        (key === OUT_OF_SERVICE && conditionOf(node, 'Ready')?.status === 'True'),
    ),
  describe(hits, view) {
    const [{ taint }] = hits;
    if (taint.key === SHUTDOWN) return describeShutdown(hits, view);
    const who = culprits(hits, 'node');
    return {
      taint,
      changes: removal(taint),
      message: `${who.text} ${who.verb('is', 'are')} Ready again, but still ${who.verb('has', 'have')} the taint ${OUT_OF_SERVICE}. Nothing removes it.`,
      fix: 'Check that its pods have moved elsewhere, then remove the taint.',
    };
  },
};
