import { listed } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import type { Plain } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint, taintId } from '../../../model/taints/identity.ts';
import {
  driftOf,
  ineffectiveMachinePoolTaints,
  MACHINE_POOL_NOTE,
  poolsOf,
  poolTitle,
  type Drift,
  type Pool,
} from '../../../providers/pools/index.ts';
import type { Hit, Rule, Wording } from '../rule.ts';
import { addition, culprits, removal } from '../wording.ts';

interface Ineffective {
  readonly object: Plain<'Cluster' | 'ClusterClass'>;
  readonly path: string;
  readonly taints: readonly Taint[];
}

type DriftHit = Hit & (Ineffective | (Drift & { readonly pool: Pool }));

function names(taints: readonly Taint[]): string {
  return listed(taints.map(formatTaint).toSorted(), taints.length);
}

function driftHits(pool: Pool, view: View): DriftHit[] {
  return driftOf(view, pool).map((drift) => ({
    ...drift,
    pool,
    cause: `${pool.id} ${names(drift.missing)}; ${names(drift.extra)}`,
    objects: [drift.node],
  }));
}

function describeDrift(
  hits: readonly Hit[],
  { pool, node, missing, extra }: Drift & { pool: Pool },
): Wording {
  const who = culprits(hits, 'node');
  const differences = [
    ...(missing.length > 0 ? [`${who.verb('lacks', 'lack')} ${names(missing)}`] : []),
    ...(extra.length > 0 ? [`${who.verb('has', 'have')} ${names(extra)}`] : []),
  ];
  const isByHand = extra.some((taint) => node.arrivals?.[formatTaint(taint)]?.isByHand);
  const norm = pool.declared || isByHand ? poolTitle(pool) : `most nodes of ${poolTitle(pool)}`;
  const replaced = new Set(missing.map(taintId));
  return {
    taint: missing[0] ?? extra[0],
    changes: [
      ...extra.filter((taint) => !replaced.has(taintId(taint))).flatMap(removal),
      ...missing.flatMap(addition),
    ],
    message: `${who.text} ${differences.join(' and ')}, unlike ${norm}. A replacement would have the pool's taints.`,
    fix: "If the difference is meant, change the pool's own taints. If not, bring the nodes back in line with it.",
  };
}

export const poolDrift: Rule<Pool | Ineffective, DriftHit> = {
  id: 'pool-drift',
  severity: 'warning',
  summary: "A node whose taints differ from its pool's, or machine-pool taints that cannot take effect",
  subjects: (view) => [...poolsOf(view), ...ineffectiveMachinePoolTaints(view)],
  check: (subject, view) =>
    'object' in subject
      ? [{ ...subject, cause: `${subject.path} ${names(subject.taints)}`, objects: [subject.object] }]
      : driftHits(subject, view),
  describe(hits) {
    const [first] = hits;
    if ('pool' in first) return describeDrift(hits, first);
    const who = culprits(hits, 'object');
    return {
      message: `${who.text} ${who.verb('sets', 'set')} ${names(first.taints)} at ${first.path}. ${MACHINE_POOL_NOTE}`,
      fix: "Set the taints in the pool's bootstrap configuration or on its infrastructure object.",
    };
  },
};
