import { counted } from '../../../base/text/phrases.ts';
import { isPending, type Node } from '../../../model/records.ts';
import type { Rule } from '../rule.ts';
import { allNodes, taintHits, type TaintHit } from '../taint-hits.ts';
import { culprits } from '../wording.ts';

export const impairedVolumes: Rule<Node, TaintHit> = {
  id: 'impaired-volumes',
  severity: 'error',
  summary: 'A node on which an EBS volume is stuck attaching',
  subjects: allNodes,
  check: (node) => taintHits(node, ({ key }) => key === 'NodeWithImpairedVolumes'),
  describe(hits, view) {
    const who = culprits(hits, 'node');
    const waiting = hits.flatMap(({ node }) => view.podsOn(node.name).filter(isPending));
    const pods = waiting.length > 0 ? ` ${counted(waiting.length, 'pod is', 'pods are')} waiting there.` : '';
    return {
      taint: hits[0].taint,
      related: waiting,
      message: `${who.text} ${who.verb('has', 'have')} the taint NodeWithImpairedVolumes: an EBS volume is stuck attaching, and further volumes will be too.${pods}`,
      fix: 'Drain the node, then reboot or replace it. Nothing clears the taint, so remove it by hand after a reboot. Do not tolerate it.',
    };
  },
};
