import { counted, formatSeconds } from '../../../base/text/phrases.ts';
import type { Incident } from '../../../cluster/past.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import type { Hit, Rule } from '../rule.ts';
import { removal } from '../wording.ts';

interface EvictionHit extends Hit {
  readonly incident: Incident;
  readonly stands: boolean;
}

export const recentEvictions: Rule<Incident, EvictionHit> = {
  id: 'recent-evictions',
  severity: 'warning',
  summary: 'A change to taints that deleted pods in the last hour',
  subjects: (view) => view.past.incidents,
  check(incident, view) {
    const nodes = incident.nodes.flatMap((name) => view.node(name) ?? []);
    const holders = nodes.filter(({ taints }) =>
      taints.map(formatTaint).includes(formatTaint(incident.taint)),
    );
    const stands = holders.length > 0;
    return (stands ? holders : nodes).map((node) => ({
      cause: incident.id,
      objects: [node],
      incident,
      stands,
    }));
  },
  describe([{ incident, stands }], view) {
    const { time, writer, isOwn, taint, nodes, workloads } = incident;
    const pods = workloads.reduce((sum, each) => sum + each.pods, 0);
    const ago = formatSeconds(Math.max(1, Math.floor((view.now - time) / 60_000)) * 60);
    const where = nodes.length === 1 ? nodes[0] : counted(nodes.length, 'node');
    return {
      taint,
      severity: stands && !isOwn ? undefined : 'info',
      changes: stands ? removal(taint) : undefined,
      related: workloads.flatMap(({ workload }) => view.controller(workload) ?? []),
      message: `${formatTaint(taint)} was added to ${where} ${ago} ago${writer ? ` by ${writer}` : ''}, and deleted ${counted(pods, 'pod')} of ${counted(workloads.length, 'workload')}.`,
      fix: stands
        ? 'If it was not meant, remove the taint so that the pods can come back. The timeline says what became of each workload.'
        : 'The taint is gone again. The timeline says what became of each workload.',
    };
  },
};
