import { VERDICTS, type TaintVerdict, type Verdict } from '../../model/taints/verdict.ts';

export function letsIn(verdict: Verdict): boolean {
  return verdict !== 'evicted' && verdict !== 'blocked';
}

export function isWorse(a: TaintVerdict, b: TaintVerdict): boolean {
  if (a.verdict === b.verdict) return (a.seconds ?? 0) < (b.seconds ?? 0);
  return VERDICTS.indexOf(a.verdict) < VERDICTS.indexOf(b.verdict);
}

/** How many of a cell's nodes have taints that let the pod in. An empty pool's next node counts as one. */
export function admittedOf(cell: { verdict: Verdict; admitted?: number }, nodes: number): number {
  return cell.admitted ?? (letsIn(cell.verdict) ? Math.max(1, nodes) : 0);
}
