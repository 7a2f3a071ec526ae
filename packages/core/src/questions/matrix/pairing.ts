import { nodeGroupId } from '../../cluster/node-groups.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { bareTaint, formatToleration } from '../../model/taints/identity.ts';
import { tolerates } from '../../model/taints/matching.ts';
import { nearestMiss } from '../../model/taints/near-miss.ts';
import { verdictOf, VERDICTS, type TaintVerdict, type Verdict } from '../../model/taints/verdict.ts';
import type { RowDetail, TaintPair } from '../../reports/schemas/matrix.ts';
import type { TaintSet } from './columns.ts';
import { templatePodOf, tolerationsOf, type RowClass } from './rows.ts';
import type { Views } from './spec.ts';
import { formerVerdict, taintChangesOf } from './staged.ts';

/** Some of a column's nodes, which have equal taints and one verdict. */
export interface Pairing extends TaintVerdict {
  readonly was?: Verdict;
  readonly nodes: readonly Node[];
  /** The taints that are not tolerated first. */
  readonly pairs: readonly TaintPair[];
}

/** Only a manifest or a template can tell what was written from what was added. */
export function listTolerations(view: View, row: RowClass): RowDetail['tolerations'] {
  const written = row.pods[0]?.written?.tolerations;
  const added = templatePodOf(view, row.workload)?.added ?? [];
  return tolerationsOf(view, row).map((toleration) => {
    const isSame = (other: Toleration): boolean => formatToleration(other) === formatToleration(toleration);
    if (written) return { toleration, addedBy: written.some(isSame) ? undefined : 'admission' };
    return { toleration, addedBy: added.find((each) => isSame(each.toleration))?.by };
  });
}

function pairUp(tolerations: readonly Toleration[], taints: readonly Taint[]): TaintPair[] {
  return taints
    .map((taint): TaintPair => {
      const match = tolerations.findIndex((toleration) => tolerates(toleration, taint));
      return {
        taint: bareTaint(taint),
        ...(match < 0 ? { nearMiss: nearestMiss(tolerations, taint) } : { match }),
      };
    })
    .toSorted((a, b) => Number(a.match !== undefined) - Number(b.match !== undefined));
}

/** Sets each taint beside the toleration that matches it or comes nearest. The worst verdict comes first. */
export function pairingsOf(
  views: Views,
  tolerations: readonly Toleration[],
  sets: readonly TaintSet[],
  most: number,
  former?: readonly Toleration[],
): { readonly total: number; readonly items: readonly Pairing[] } {
  const parts = new Map<string, { verdict: TaintVerdict; taints: readonly Taint[]; nodes: Node[] }>();
  for (const { taints, nodes: alike } of sets) {
    const verdict = verdictOf(tolerations, taints);
    const key = `${alike[0] && nodeGroupId(alike[0])} ${verdict.verdict} ${verdict.seconds}`;
    if (!parts.get(key)?.nodes.push(...alike)) parts.set(key, { verdict, taints, nodes: [...alike] });
  }
  const rank = ({ verdict }: TaintVerdict): number => VERDICTS.indexOf(verdict);
  const items = [...parts.values()]
    .toSorted((a, b) => rank(a.verdict) - rank(b.verdict) || b.nodes.length - a.nodes.length)
    .slice(0, most)
    .map((part) => ({
      ...part.verdict,
      was: formerVerdict(tolerations, taintChangesOf(views, part.nodes, former), former),
      nodes: part.nodes,
      pairs: pairUp(tolerations, part.taints),
    }));
  return { total: parts.size, items };
}
