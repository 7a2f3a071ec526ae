import { counted, formatCount } from '../../../base/text/phrases.ts';
import { judge } from '../../../kubernetes/scheduler/index.ts';
import { isController } from '../../../model/records.ts';
import { surgeOnlyOf } from '../../../placement/strategy.ts';
import type { RolloutResult } from '../../../simulation/rollout.ts';
import { Analysis } from '../../../placement/analysis.ts';
import { blockedDiagnosis } from '../../../placement/blocked.ts';
import { feasibleNodesOf } from '../../../placement/reach.ts';
import { namesFor } from '../../../wording/names.ts';
import { isDaemonTemplate, type Candidate, type Subject } from '../subject.ts';
import { stuckCandidate } from './candidate.ts';

export function readyClause(ready: number, wanted: number): string {
  return `${formatCount(ready)} of ${formatCount(wanted)} ${wanted === 1 ? 'becomes' : 'become'} ready.`;
}

/** Why the controller leaves the new template untried, in whole or in part. */
function heldBack(subject: Subject, { wanted, made }: RolloutResult): string | undefined {
  if (!isController(subject)) return undefined;
  const { paused, strategy } = subject.rollout;
  if (paused) return 'It is paused, so no pod gets the new template until it is resumed.';
  if (subject.suspended) return 'It is suspended, so it makes no pod until it is resumed.';
  if (wanted === 0)
    return subject.kind === 'DaemonSet' ? 'It would run on no node.' : 'It is scaled to zero.';
  if (made.length >= wanted) return undefined;
  const kept = `${counted(wanted - made.length, 'pod keeps', 'pods keep')} the old template`;
  const partition = strategy?.rollingUpdate?.partition;
  return partition ? `Below partition ${partition}, ${kept}.` : `Until deleted, ${kept}.`;
}

/** Where the strategy is the cause: the new pod needs what an old one holds, and no old one may go first. */
function deadlock(subject: Subject, { stop, old, wanted, view }: RolloutResult): string | undefined {
  const strategy = isController(subject) ? surgeOnlyOf(subject, wanted) : undefined;
  if (!strategy || old.length === 0 || !stop) return undefined;
  const isHeld =
    stop.type === 'refused'
      ? stop.refusal.message.includes('has no room')
      : feasibleNodesOf(judge(view.with({ removePods: old }), stop.pod)).length > 0;
  if (!isHeld) return undefined;
  const { setting, cure } = strategy;
  return `Its old pods hold that room, and none may go before a new one is ready, because ${setting}. With ${cure}, one would go first.`;
}

function stopSentence(candidate: Candidate, rollout: RolloutResult, summary: string): string | undefined {
  const { stop } = rollout;
  if (!stop || stop.type === 'refused') return stop && summary;
  const { name, nodeName, pinnedTo } = stop.pod;
  const stuck = stuckCandidate(candidate, rollout);
  if (!stuck) {
    const state = nodeName === undefined ? 'has no node' : `is not ready on ${nodeName}`;
    const cure = stop.isUpdated ? '' : ' It has the old template: delete it, and the rollout goes on.';
    return `The controller waits for ${name}, which ${state}.${cure}`;
  }
  const cause = blockedDiagnosis(new Analysis(stuck)).summary;
  return `${isDaemonTemplate(candidate) ? `The pod for ${pinnedTo} stays Pending` : 'A new pod finds no node'}. ${cause}`;
}

function leftOver(subject: Subject, { old, ready, stop }: RolloutResult): string | undefined {
  if (stop && ready > 0 && subject.kind.endsWith('Job')) return 'The rest wait until others finish.';
  return stop && old.length > 0
    ? `${counted(old.length, 'old pod keeps', 'old pods keep')} running.`
    : undefined;
}

/** How many become ready, and what stops the rest. `summary` is the diagnosis of the pod that was explained. */
export function describeRollout(candidate: Candidate, rollout: RolloutResult, summary: string): string {
  const { subject } = candidate;
  const { ready, wanted, victims, runs, stoppedRuns, outcome, stop } = rollout;
  const isChancy = stoppedRuns > 0 && stoppedRuns < runs;
  return [
    isChancy && `Chance decides: it is held up in ${stoppedRuns} of ${runs} simulated runs. In one of those,`,
    wanted > 0 &&
      readyClause(ready, wanted).replace(
        /\.$/,
        outcome === 'waits-for-nodes' ? ' on the nodes of today.' : '.',
      ),
    stop ? stopSentence(candidate, rollout, summary) : heldBack(subject, rollout),
    deadlock(subject, rollout) ?? leftOver(subject, rollout),
    victims.length > 0 && `To make room, it preempts ${namesFor(candidate.view.audience, victims, 'pod')}.`,
  ]
    .filter((part) => typeof part === 'string')
    .join(' ');
}
