import { listed } from '../../../base/text/phrases.ts';
import type { Dispute } from '../../../cluster/past.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits } from '../wording.ts';

export const disputedTaint: Rule<Dispute, Hit & { readonly dispute: Dispute }> = {
  id: 'disputed-taint',
  severity: 'warning',
  summary: 'A taint that two writers keep adding and removing',
  subjects: (view) => view.past.disputes,
  check: (dispute, view) =>
    dispute.nodes
      .flatMap((name) => view.node(name) ?? [])
      .map((node) => ({ cause: formatTaint(dispute.taint), objects: [node], dispute })),
  describe(hits) {
    const [{ dispute }] = hits;
    const { taint, adders, removers, rounds } = dispute;
    const remover = listed(removers) || 'a writer that the cluster did not record';
    return {
      taint,
      message: `${formatTaint(taint)} came and went on ${culprits(hits, 'node').text} up to ${rounds} times in the last hour: added by ${listed(adders)}, and removed by ${remover}.`,
      fix: "Give the taint one owner. A tool that applies a node's whole list of taints removes those of everybody else.",
    };
  },
};
