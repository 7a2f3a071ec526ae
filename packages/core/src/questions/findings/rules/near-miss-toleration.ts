import { compareText } from '../../../base/compare.ts';
import type { View } from '../../../cluster/view.ts';
import { isAutomaticToleration } from '../../../kubernetes/admission/added-tolerations.ts';
import { extendedResourceTolerations } from '../../../kubernetes/admission/extended-resources.ts';
import type { Taint, Toleration } from '../../../model/taint.ts';
import { classOfTaint, formatTaint, formatToleration } from '../../../model/taints/identity.ts';
import { matchingToleration } from '../../../model/taints/matching.ts';
import {
  compareSpelling,
  nearestMiss,
  type Difference,
  type NearMiss,
} from '../../../model/taints/near-miss.ts';
import { TaintTable } from '../../../model/taints/taint-table.ts';
import { isTransient } from '../../../providers/catalogue/index.ts';
import { poolsOf } from '../../../providers/pools/index.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { asYaml, culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';
import { MASTER } from './legacy-master.ts';

interface Candidate {
  readonly taint: Taint;
  readonly miss: NearMiss;
}

/** The taints on nodes, and those that a pool's next node would have. */
function realTaints(view: View): TaintTable {
  const lists = new Set([
    ...view.nodes.map(({ taints }) => taints),
    ...poolsOf(view).flatMap((pool) => [pool.taints, pool.startupTaints]),
  ]);
  const distinct = new Map(
    [...lists].flatMap((taints) => taints.map((taint) => [formatTaint(classOfTaint(taint)), taint])),
  );
  return new TaintTable([...distinct].toSorted(([a], [b]) => compareText(a, b)).map(([, taint]) => taint));
}

function isNear(view: View, { taint, miss: { differences } }: Candidate): boolean {
  const plain = differences.filter(({ how }) => how === 'different');
  if (plain.length > 0 && differences.length > 1) return false;
  // To stay on a failing node, and yet not be placed on one, is a choice.
  return !(plain[0]?.field === 'effect' && isTransient(view, taint));
}

/** Among more values than this, a key names nodes or tenants, and some other value is no sign of a slip. */
const MOST_VALUES = 100;

function worthComparing(real: TaintTable, key: string, { value }: Toleration): readonly Taint[] {
  const taints = real.withKey(key);
  if (taints.length <= MOST_VALUES) return taints;
  return value ? real.withValue(key, value) : taints.slice(0, 1);
}

function findCandidates(view: View, toleration: Toleration): Candidate[] {
  const { key = '', operator } = toleration;
  const real = view.memo(realTaints);
  if (operator === 'Gt' || operator === 'Lt' || real.hasMatch(toleration)) return [];
  const keys = real.keys.filter((other) => other === key || compareSpelling(key, other) !== 'different');
  const isPlain = ({ miss }: Candidate): number =>
    Number(miss.differences.some(({ how }) => how === 'different'));
  return keys
    .filter(
      (other) => other === key || ![key, other].includes(MASTER) || compareSpelling(key, other) !== 'renamed',
    )
    .flatMap((other) => worthComparing(real, other, toleration))
    .flatMap((taint) => {
      const miss = nearestMiss([toleration], taint);
      return miss && isNear(view, { taint, miss }) ? { taint, miss } : [];
    })
    .toSorted((a, b) => isPlain(a) - isPlain(b));
}

const knownCandidates = (): Map<string, Candidate[]> => new Map();

function candidatesFor(view: View, toleration: Toleration): Candidate[] {
  const known = view.memo(knownCandidates);
  const key = JSON.stringify(toleration);
  const candidates = known.get(key) ?? findCandidates(view, toleration);
  known.set(key, candidates);
  return candidates;
}

/** Without a template, a pod's own list also holds what admission has added. */
function wasAdded(view: View, { workload, pod }: Checked, toleration: Toleration): boolean {
  if (isAutomaticToleration(toleration)) return true;
  if (workload.controller || pod.written) return false;
  const runtime =
    view.get('RuntimeClass', pod.spec.fields.runtimeClassName ?? '')?.scheduling?.tolerations ?? [];
  const added = [...extendedResourceTolerations(pod.spec.fields), ...runtime];
  return added.some((each) => formatToleration(each) === formatToleration(toleration));
}

function explainDifference({ field, how }: Difference, toleration: Toleration): string {
  if (how === 'letter-case') return `the ${field} differs in letter case`;
  if (how === 'typo') return `the ${field} looks like a typo`;
  if (how === 'renamed') return `the ${field} was renamed`;
  return field === 'value' && !toleration.value
    ? 'it has no value, and without the operator Exists that matches only an empty value'
    : `the ${field} differs`;
}

export const nearMissToleration: Rule<Checked, Hit & Candidate> = {
  id: 'near-miss-toleration',
  severity: 'warning',
  summary: 'A toleration that misses a real taint by one field or a typo, and matches none',
  subjects: checkedWorkloads,
  check: (checked, view) =>
    checked.written.flatMap((toleration, index) => {
      if (!toleration.key || checked.isInvalid || wasAdded(view, checked, toleration)) return [];
      const { tolerations } = checked.pod.spec;
      const found = candidatesFor(view, toleration).find(
        ({ taint }) => !matchingToleration(tolerations, taint),
      );
      if (!found) return [];
      const cause = `${formatToleration(toleration)} ${formatTaint(found.taint)}`;
      return { ...found, cause, objects: [atEntry(checked, index)] };
    }),
  describe(hits) {
    const [{ taint, miss }] = hits;
    const who = culprits(hits, 'workload');
    const why = miss.differences.map((each) => explainDifference(each, miss.toleration)).join(', and ');
    const orExists =
      taint.value && !miss.toleration.value
        ? ' The operator Exists, with no value, would match any value.'
        : '';
    return {
      taint: classOfTaint(taint),
      message: `${who.text} ${who.verb('tolerates', 'tolerate')} ${formatToleration(miss.toleration)}, which matches no taint. It nearly matches ${formatTaint(taint)}: ${why}.`,
      fix: `If that is the taint it means, write ${asYaml(miss.corrected)}.${orExists}`,
    };
  },
};
