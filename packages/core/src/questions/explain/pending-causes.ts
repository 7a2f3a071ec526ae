import { compareText } from '../../base/compare.ts';
import { shared, type Question } from '../../base/question.ts';
import { isShown } from '../../cluster/audience.ts';
import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, compareRefs } from '../../model/object.ts';
import { isController } from '../../model/records.ts';
import { CAUSE_TYPES, type Cause } from '../../placement/cause.ts';
import { waitingSubjects } from './choose-subjects.ts';
import { Explainer, type Brief } from './explainer.ts';
import type { Subject } from './subject.ts';

/** One workload's pods that wait for one cause, told by the first of them. */
export interface PendingLine extends Brief {
  /** Empty for a workload whose pods were never created. */
  readonly pods: readonly string[];
  /** When the oldest was created. */
  readonly since: number | undefined;
}

export interface PendingCause extends Cause {
  readonly podCount: number;
  /** Largest first. */
  readonly lines: readonly PendingLine[];
}

interface Line extends Brief {
  pods: string[];
  since: number | undefined;
}

/** A DaemonSet that selects no node lacks nothing. */
export function isIdleDaemonSet(subject: Subject, { cause }: Brief): boolean {
  return subject.kind === 'DaemonSet' && subject.uid !== '' && cause.type === 'selector';
}

/** Those that the scheduler cannot place come before those that only wait. */
function urgency({ type }: Cause): number {
  return Math.max(CAUSE_TYPES.indexOf(type), CAUSE_TYPES.indexOf('refused'));
}

function podCountOf(lines: readonly PendingLine[]): number {
  return lines.reduce((sum, { pods }) => sum + pods.length, 0);
}

function* groupByCause(view: View): Question<readonly PendingCause[]> {
  const explainer = new Explainer(view);
  const byTitle = new Map<string, { cause: Cause; lines: Map<string, Line> }>();
  for (const subject of waitingSubjects(view)) {
    const brief = yield* explainer.briefInSteps(subject);
    yield;
    if (isIdleDaemonSet(subject, brief)) continue;
    const { cause, workload } = brief;
    const group = byTitle.get(cause.title) ?? { cause, lines: new Map<string, Line>() };
    const line = group.lines.get(refKey(workload)) ?? { ...brief, pods: [], since: subject.created };
    byTitle.set(cause.title, group);
    group.lines.set(refKey(workload), line);
    if (!isController(subject)) line.pods.push(subject.name);
    if (subject.created !== undefined) line.since = Math.min(line.since ?? Infinity, subject.created);
  }
  return [...byTitle.values()]
    .map(({ cause, lines }) => ({
      ...cause,
      podCount: podCountOf([...lines.values()]),
      lines: [...lines.values()].toSorted(
        (a, b) => b.pods.length - a.pods.length || compareRefs(a.workload, b.workload),
      ),
    }))
    .toSorted((a, b) => urgency(a) - urgency(b) || b.podCount - a.podCount || compareText(a.title, b.title));
}

function sharedCauses(view: View): () => Question<readonly PendingCause[]> {
  return shared(groupByCause(view));
}

/** Every Pending pod, and every workload that lacks its pods, grouped by cause. One view is answered once. */
export function pendingCauses(view: View): Question<readonly PendingCause[]> {
  return view.memo(sharedCauses)();
}

/** Why `pendingCauses` may miss some pods. */
export function pendingGaps(view: View, namespace?: string): string[] {
  const holdsNoPods = view.settings.source === 'files' && view.coverage('Pod').state === 'unknown';
  const asked = namespace !== undefined && isShown(view.audience, { namespace }) ? namespace : undefined;
  if (holdsNoPods || view.isComplete('Pod', asked)) return [];
  return [`Not every pod is known (${coverageGap(view.coverage('Pod'))}), so others may be Pending too.`];
}

interface Narrowing {
  readonly text?: string;
  readonly namespace?: string;
  /** A title. */
  readonly cause?: string;
}

export function narrowCauses(
  causes: readonly PendingCause[],
  { text = '', namespace, cause }: Narrowing,
): PendingCause[] {
  const wanted = text.trim().toLowerCase();
  const mentions = (line: PendingLine): boolean =>
    [
      line.cause.title,
      line.summary,
      ...[line.workload.name, ...line.pods].map((name) => `${line.namespace}/${name}`),
    ].some((each) => each.toLowerCase().includes(wanted));
  return causes.flatMap((each) => {
    if ((cause ?? each.title) !== each.title) return [];
    const lines = each.lines.filter(
      (line) => (namespace ?? line.namespace) === line.namespace && (!wanted || mentions(line)),
    );
    return lines.length > 0 ? [{ ...each, lines, podCount: podCountOf(lines) }] : [];
  });
}
