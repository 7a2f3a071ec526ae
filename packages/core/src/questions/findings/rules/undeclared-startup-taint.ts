import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint, taintId } from '../../../model/taints/identity.ts';
import { blocksScheduling } from '../../../model/taints/matching.ts';
import { knownTaint } from '../../../providers/catalogue/index.ts';
import { poolsOf, type Pool } from '../../../providers/pools/index.ts';
import type { Hit, Rule } from '../rule.ts';
import { asYaml, culprits } from '../wording.ts';

/** An agent has cleared its taint by then. */
const YOUNG_MILLISECONDS = 10 * 60_000;

interface UndeclaredHit extends Hit {
  readonly taint: Taint;
  readonly isListedAsLasting: boolean;
}

/** Karpenter itself expects the control plane's start-up taints, and those of readiness rules, to go. */
function isAgentTaint(taint: Taint): boolean {
  const entry = knownTaint(taint);
  return (
    entry?.category === 'start-up' && entry.agent?.scope !== 'cluster' && !entry.key.startsWith('readiness.')
  );
}

/** A taint of no known owner that several new nodes have, and no older one. */
function isOnlyOnYoung(view: View, { nodes }: Pool, taint: Taint): boolean {
  const isYoung = ({ created = 0 }: Node): boolean => view.now - created < YOUNG_MILLISECONDS;
  const bearers = nodes.filter(({ taints }) => taints.some((each) => taintId(each) === taintId(taint)));
  const isByHand = bearers.some(({ arrivals }) => arrivals?.[formatTaint(taint)]?.isByHand);
  return !isByHand && bearers.length > 1 && bearers.every(isYoung) && !nodes.every(isYoung);
}

export const undeclaredStartupTaint: Rule<Pool, UndeclaredHit> = {
  id: 'undeclared-startup-taint',
  severity: 'warning',
  summary: "A start-up taint that a NodePool's startupTaints lack",
  subjects: (view) => poolsOf(view).filter(({ type, declared }) => type === 'karpenter' && declared),
  check(pool, view) {
    const object = view.get('NodePool', pool.name);
    const [startup, lasting] = [new Set(pool.startupTaints.map(taintId)), new Set(pool.taints.map(taintId))];
    const seen = [...pool.nodes.flatMap(({ taints }) => taints), ...pool.taints];
    return [...new Map(seen.map((taint) => [taintId(taint), taint]))].flatMap(([id, taint]) => {
      if (!object || startup.has(id) || !blocksScheduling(taint)) return [];
      const isListedAsLasting = lasting.has(id);
      const isStartup = knownTaint(taint)
        ? isAgentTaint(taint)
        : !isListedAsLasting && isOnlyOnYoung(view, pool, taint);
      return isStartup
        ? { cause: `${id} ${isListedAsLasting}`, objects: [object], taint, isListedAsLasting }
        : [];
    });
  },
  describe(hits) {
    const [{ taint, isListedAsLasting }] = hits;
    const who = culprits(hits, 'NodePool');
    const { key, value, effect } = taint;
    return {
      taint,
      message: isListedAsLasting
        ? `${who.text} ${who.verb('lists', 'list')} the start-up taint ${formatTaint(taint)} under taints, so Karpenter makes nodes only for pods that tolerate it.`
        : `New nodes of ${who.text} get the taint ${formatTaint(taint)}, which startupTaints lacks. Until it is cleared Karpenter takes such a node for useless, and launches more for the same pod.`,
      fix: `${isListedAsLasting ? 'Move' : 'Add'} ${asYaml({ key, value, effect })} to spec.template.spec.startupTaints.`,
    };
  },
};
