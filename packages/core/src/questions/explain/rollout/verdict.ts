import { wantedBy } from '../../../kubernetes/controllers/rollout/choose-rules.ts';
import { isController } from '../../../model/records.ts';
import type { Explanation } from '../../../reports/schemas/explanation.ts';
import type { PodFacts } from '../facts.ts';
import { isUnread } from './deploy.ts';
import { describeRollout, readyClause } from './describe.ts';
import { doubtsOf } from './doubts.ts';

type Verdict = Pick<Explanation, 'check' | 'rollout' | 'notChecked'>;
type Rollout = NonNullable<Explanation['rollout']>;

const CHECKS: Readonly<Record<Rollout['outcome'], Explanation['check']>> = {
  completes: 'pass',
  'waits-for-nodes': 'pass',
  stalls: 'fail',
  refused: 'fail',
  unknown: 'unknown',
};

function playedRollout(
  { view, candidate }: PodFacts,
  { state, summary }: Pick<Explanation, 'state' | 'summary'>,
): Rollout | undefined {
  const { subject, rollout } = candidate;
  if (isController(subject) && isUnread(subject))
    return { outcome: 'unknown', replicas: wantedBy(subject), ready: 0, detail: summary };
  if (!rollout) return undefined;
  const { outcome, wanted: replicas, ready } = rollout;
  if (state === 'invalid' && outcome !== 'refused')
    return { outcome: 'refused', replicas, ready: 0, detail: `${readyClause(0, replicas)} ${summary}` };
  if (view.nodes.length === 0 && outcome !== 'refused')
    return { outcome: 'unknown', replicas, ready: 0, detail: summary };
  return { outcome, replicas, ready, detail: describeRollout(candidate, rollout, summary) };
}

/** What a check makes of one explanation: the whole rollout counts, and nothing that rests on the unknown is sure. */
export function verdictOf(
  facts: PodFacts,
  alone: Pick<Explanation, 'state' | 'summary' | 'check' | 'notChecked'>,
  /** Where a platform or a kubelet decides, and not the scheduler that the rollout was played with. */
  decided?: Explanation['check'],
): Verdict {
  const rollout = playedRollout(facts, alone);
  if (decided) {
    const outcome = decided === 'fail' ? 'stalls' : 'unknown';
    const held =
      rollout && decided !== 'pass'
        ? ({ ...rollout, outcome, ready: 0, detail: alone.summary } as const)
        : undefined;
    return { check: decided, rollout: held, notChecked: alone.notChecked };
  }
  const check = rollout ? CHECKS[rollout.outcome] : alone.check;
  const doubts = doubtsOf(facts);
  const notChecked = [...new Set([...alone.notChecked, ...doubts.map(({ text }) => text)])];
  const isSure =
    check === 'unknown' || (check === 'fail' && alone.state === 'invalid') || rollout?.replicas === 0;
  const grave = isSure ? undefined : doubts.find(({ of }) => of.includes(check));
  if (!grave) return { check, rollout, notChecked };
  const detail = `${rollout?.detail} That rests on what could not be checked. ${grave.text}`;
  return { check: 'unknown', rollout: rollout && { ...rollout, outcome: 'unknown', detail }, notChecked };
}
