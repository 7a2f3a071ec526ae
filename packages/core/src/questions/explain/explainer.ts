import { answer, type Question } from '../../base/question.ts';
import { eventsAbout, type Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import { topOwnerOf } from '../../cluster/workloads.ts';
import { isAutomaticToleration } from '../../kubernetes/admission/added-tolerations.ts';
import type { AddedToleration } from '../../kubernetes/admission/chain.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import { isController, type Pod } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { judgeNewNode } from '../../providers/autoscalers/new-node.ts';
import { isBeingDeleted } from '../../providers/catalogue/index.ts';
import { rejectionClause } from '../../wording/describe-blocker.ts';
import type { Destination } from '../../wording/kubectl.ts';
import type { Explanation } from '../../reports/schemas/explanation.ts';
import { adviceFor } from './advice/index.ts';
import { afterFiltersOf } from './after-filters.ts';
import { Analysis } from '../../placement/analysis.ts';
import { blockedOf, funnelOf } from './breakdown.ts';
import { diagnose } from './diagnosis/diagnose.ts';
import type { Finding } from './diagnosis/finding.ts';
import { displacementOf } from './displaced.ts';
import type { PodFacts } from './facts.ts';
import { presentFix } from './fixes/present.ts';
import { Player, type PlayedFix } from './fixes/play.ts';
import { searchFixes } from './fixes/search.ts';
import { deviceFixes } from './fixes/tolerate-device.ts';
import { notCheckedOf } from './not-checked.ts';
import { readinessOf } from './readiness.ts';
import { recentDeletions, taintOrigins } from './recent-changes.ts';
import { withRollout } from './rollout/candidate.ts';
import { deployOf, isUnread } from './rollout/deploy.ts';
import { verdictOf } from './rollout/verdict.ts';
import { schedulerMessageOf } from './scheduler-message.ts';
import { candidateOf, isDaemonTemplate, type Candidate, type Subject } from './subject.ts';

export type Brief = Pick<
  Explanation,
  keyof ObjectRef | 'workload' | 'state' | 'summary' | 'cause' | 'newNode'
>;

export interface ExplainOptions {
  /** Without them, those in the view are read. */
  readonly events?: readonly Event[];
  readonly mostFixes?: number;
  readonly destination: Destination | undefined;
}

const MOST_FIXES = 6;
const REMEMBERED = 8;

/** Whether two pods get the same answers, whatever their names. */
function areAlike(a: Subject, b: Subject): boolean {
  if (isController(a) || isController(b)) return false;
  const isSpecial = ({ nodeName, nominatedNodeName, volumes, phase }: Pod): boolean =>
    (nodeName ?? nominatedNodeName) !== undefined ||
    phase === undefined ||
    volumes.some((each) => each.ephemeral);
  return (
    a.spec === b.spec &&
    a.labels === b.labels &&
    a.volumes === b.volumes &&
    a.madeClaims === b.madeClaims &&
    a.owner === b.owner &&
    a.namespace === b.namespace &&
    a.pinnedTo === b.pinnedTo &&
    !isSpecial(a) &&
    !isSpecial(b)
  );
}

function tolerationsOf({ pod, admitted }: Candidate): Explanation['tolerations'] {
  const addedBy = (toleration: Toleration): string | undefined => {
    const isIt = ({ toleration: { key, effect } }: AddedToleration): boolean =>
      key === toleration.key && effect === toleration.effect;
    if (!admitted) return isAutomaticToleration(toleration) ? 'Kubernetes' : undefined;
    const by = admitted.added.find(isIt)?.by;
    return by === 'ExtendedResourceToleration' ? `${by} (inferred from the cluster's pods)` : by;
  };
  return (admitted?.pod ?? pod).spec.tolerations.map((toleration) => ({
    toleration,
    addedBy: addedBy(toleration),
  }));
}

function checkOf({ state, newNode }: Brief, { view, analysis }: PodFacts): Explanation['check'] {
  if (state === 'invalid') return 'fail';
  if (state === 'unknown' && analysis.feasible.length > 0) return 'unknown';
  if (state === 'bound' || analysis.feasible.length > 0) return 'pass';
  if (newNode?.status === 'coming' || newNode?.status === 'possible') return 'pass';
  return view.nodes.length === 0 || newNode?.status === 'unknown' ? 'unknown' : 'fail';
}

/** Nothing is known of its pods, so no node is judged. */
function unjudged(facts: PodFacts): Explanation {
  const { advice = [], ...finding } = diagnose(facts);
  const ref = refOf(facts.candidate.subject);
  const nothing = { details: [], feasibleNodes: [], predictedMessage: null, tolerations: [], fixes: [] };
  const verdict = verdictOf(facts, { ...finding, check: 'unknown', notChecked: [] });
  return { ...ref, workload: ref, ...finding, ...nothing, advice, ...verdict };
}

interface Shared {
  readonly candidate: Candidate;
  readonly analysis: Analysis;
  /** By all that the search reads of a finding. */
  readonly fixes: Map<string, readonly PlayedFix[]>;
}

type SharedFacts = PodFacts & { readonly shared: Shared };

/** Explains subjects on one view, each alone. Replicas that follow one another share the work. */
export class Explainer {
  readonly #view: View;
  readonly #player = new Player();
  #options: ExplainOptions;
  #recent: readonly Shared[] = [];

  constructor(view: View, options: ExplainOptions = { destination: undefined }) {
    this.#view = view;
    this.#options = options;
  }

  *#inquire(subject: Subject): Question<SharedFacts> {
    const view = this.#view;
    let shared = this.#recent.find((each) => each.candidate.subject === subject);
    const candidate =
      shared?.candidate ?? withRollout(candidateOf(view, subject), yield* deployOf(view, subject));
    shared ??= this.#recent.find((each) => areAlike(each.candidate.subject, subject));
    if (!shared) {
      shared = { candidate, analysis: new Analysis(candidate), fixes: new Map() };
      this.#recent = [shared, ...this.#recent.slice(0, REMEMBERED - 1)];
    }
    const events = eventsAbout(view, subject, this.#options.events);
    return { view, candidate, analysis: shared.analysis, events, shared };
  }

  #briefOf({ view, candidate, analysis }: PodFacts, { state, summary, cause, check }: Finding): Brief {
    const { subject, pod, boundTo, rollout } = candidate;
    const [rejection] = analysis.judgement.rejections;
    const isStarting = boundTo !== undefined && pod.phase === 'Pending';
    const needsNode = state !== 'invalid' && !check && !isStarting && analysis.feasible.every(isBeingDeleted);
    const hopeless =
      pod.nodeName === undefined
        ? rejection && rejectionClause(rejection)
        : `the pod asks for node ${pod.nodeName}`;
    // A DaemonSet's stuck pod is tied to its node, which its template is not.
    const judged = isDaemonTemplate(candidate) && rollout?.stop ? rollout.stop.pod : pod;
    const alone = needsNode
      ? judgeNewNode(view, judged, { events: this.#options.events, hopeless })
      : undefined;
    // A pool that could take one pod may not hold all of a rollout's.
    const forAll = alone?.status === 'possible' || alone?.status === 'coming' ? rollout?.newNode : undefined;
    return {
      ...refOf(subject),
      workload: isController(subject) ? refOf(subject) : topOwnerOf(view, subject),
      state,
      summary,
      cause,
      newNode: forAll?.status === 'at-limit' || forAll?.status === 'unknown' ? forAll : alone,
    };
  }

  *#fixesOf(facts: SharedFacts, finding: Finding): Question<readonly PlayedFix[]> {
    if (finding.isOutsideFilters) return [];
    const [known, key] = [facts.shared.fixes, `${finding.state} ${finding.cause.type}`];
    const fixes =
      known.get(key) ??
      (yield* searchFixes(facts, finding, this.#player, this.#options.mostFixes ?? MOST_FIXES));
    known.set(key, fixes);
    return fixes;
  }

  /** Does the long part of an explanation while the events are on their way. They seldom change it. */
  *prepare(subject: Subject): Question<void> {
    if (isUnread(subject)) return;
    const facts = yield* this.#inquire(subject);
    yield* facts.analysis.groups();
    yield* this.#fixesOf(facts, diagnose(facts));
  }

  useEvents(events: readonly Event[]): void {
    this.#options = { ...this.#options, events };
  }

  /** The state and the cause, which take far less work than the whole. */
  *briefInSteps(subject: Subject): Question<Brief> {
    const facts = yield* this.#inquire(subject);
    return this.#briefOf(facts, diagnose(facts));
  }

  /** `everyBlocker` adds the funnel, the blockers of each group of nodes, and the ranking or preemption. */
  explain(subject: Subject, options?: { readonly everyBlocker?: boolean }): Explanation {
    return answer(this.explainInSteps(subject, options));
  }

  *explainInSteps(subject: Subject, { everyBlocker = true } = {}): Question<Explanation> {
    const facts = yield* this.#inquire(subject);
    if (isUnread(subject)) return unjudged(facts);
    const { view, candidate, analysis } = facts;
    const { mostFixes = MOST_FIXES, destination } = this.#options;
    yield;
    const finding = diagnose(facts);
    yield;
    const brief = this.#briefOf(facts, finding);
    const notChecked = notCheckedOf(facts);
    yield;
    const blocked = everyBlocker ? yield* blockedOf(analysis) : undefined;
    const fixes = yield* this.#fixesOf(facts, finding);
    return {
      ...brief,
      details: [
        ...(finding.details ?? []),
        ...(brief.state === 'unschedulable' ? taintOrigins(facts) : []),
        ...recentDeletions(view, brief.workload),
      ],
      pods: candidate.rollout ? undefined : readinessOf(view, subject),
      node: candidate.boundTo,
      feasibleNodes: analysis.feasible.map(({ name }) => name),
      predictedMessage: analysis.message,
      schedulerMessage: schedulerMessageOf(facts, notChecked.length === 0 && brief.state !== 'unknown'),
      funnel: blocked && funnelOf(view.nodes.length, blocked),
      blocked,
      ...(everyBlocker && finding.state !== 'invalid' && !finding.isOutsideFilters && afterFiltersOf(facts)),
      displaced: displacementOf(view, subject, this.#options.events),
      tolerations: tolerationsOf(candidate),
      fixes: [
        ...(mostFixes > 0 && brief.state === 'unschedulable' ? deviceFixes(facts, destination) : []),
        ...fixes.map((fix) => presentFix(facts, fix, destination)),
      ].slice(0, mostFixes),
      advice: adviceFor(facts, finding),
      ...verdictOf(facts, { ...brief, check: checkOf(brief, facts), notChecked }, finding.check),
    };
  }
}
