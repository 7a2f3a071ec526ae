import { clusterCommand, answer, listed, printable, UserError, groupsOf } from '@taintmap/core';
import { checkOf, impactOf, type Impact } from '@taintmap/core/impact';
import type { Plan } from '@taintmap/core/plan';
import {
  applyPlan,
  consentTo,
  dryRunPlan,
  type Applied,
  type ApplyRequest,
  type Progress,
} from '@taintmap/sources/apply';
import { historyOf, isDone, mayHaveChanged, type NodeResult } from '@taintmap/sources/history';
import { CHECK_EXIT, EXIT, type ExitCode } from '../exit-code.ts';
import { requireEveryWorkload } from '../source/skipped-files.ts';
import { printFailure } from '../terminal/failure.ts';
import { note, printJson, printLines, warn } from '../terminal/output.ts';
import { askToApply } from './ask.ts';
import { editJson, type NodeError } from './edit-json.ts';
import type { EditFlags } from './flags.ts';
import { announceDeletions, showPreview } from './preview-text.ts';
import { watchEdit } from './watch-edit.ts';

export interface EditJob extends Pick<ApplyRequest, 'source' | 'objection'> {
  readonly plan: Plan;
  /** Nodes that were asked for and left out of the plan. */
  readonly errors?: readonly NodeError[];
  /** A reason to ask first, beside those of the plan itself. */
  readonly doubt?: string;
}

interface Ending {
  readonly applied?: Applied;
  readonly errors: readonly NodeError[];
  readonly isDeclined?: boolean;
}

function errorsOf(results: readonly NodeResult[], fallback: string | undefined): NodeError[] {
  return results.flatMap((result) => {
    const message = isDone(result) ? undefined : (result.message ?? fallback);
    return message === undefined ? [] : [{ node: result.name, message }];
  });
}

/** Someone who may only read still gets the preview. */
async function dryRun({ source, objection }: EditJob, impact: Impact): Promise<Ending> {
  const { type, edit } = source.status();
  if (type === 'live' && !edit.allowed) warn(`This could not be applied: ${edit.reason}`);
  if (!source.writer || !edit.allowed)
    return { errors: impact.skipped.map(({ node, message }) => ({ node, message })) };
  const { results } = await dryRunPlan(impact.plan, {
    source,
    objection,
    confirmed: consentTo(impact),
  });
  return { errors: errorsOf(results, undefined) };
}

function showProgress(progress: Progress): void {
  if (progress.type === 'started' && progress.oneAtATime && progress.total > 1)
    note('Applying one node at a time. Ctrl-C stops after the node under way.');
  if (progress.type === 'node' && progress.total > 1)
    note(`[${progress.done}/${progress.total}] node/${progress.result.name} ${progress.result.status}`);
}

async function apply(
  { source, objection, doubt }: EditJob,
  impact: Impact,
  flags: EditFlags,
): Promise<Ending> {
  const { name, edit, freshness } = source.status();
  if (!edit.allowed && freshness.state === 'live')
    return {
      errors: impact.plan.edits
        .flatMap(({ nodes }) => nodes)
        .map((node) => ({ node: node.name, message: edit.reason })),
    };
  const reasons = [...impact.confirmation.reasons.map(({ message }) => message), ...(doubt ? [doubt] : [])];
  const mustAsk = reasons.length > 0 && !flags.yes;
  if (mustAsk) {
    if (flags.output === 'json') await showPreview(source, impact, flags);
    note('');
    if (!(await askToApply(name, reasons))) return { errors: [], isDeclined: true };
  }
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  process.once('SIGINT', abort).once('SIGTERM', abort);
  const applied = await applyPlan({
    source,
    objection,
    // The question may have stood for minutes.
    impact: mustAsk ? answer(impactOf(source.view(), impact.plan)) : impact,
    history: historyOf(source),
    confirmed: reasons.length > 0 ? consentTo(impact) : undefined,
    reason: flags.reason,
    signal: cancel.signal,
    onProgress: showProgress,
  }).finally(() => process.off('SIGINT', abort).off('SIGTERM', abort));
  return {
    applied,
    errors: errorsOf(applied.results, applied.id === null ? undefined : 'not tried: the edit had stopped'),
  };
}

function resultLine({ source, plan }: EditJob, { id, message, outcome, results }: Applied): string {
  if (outcome === 'preview-again') return `${message} Run the command again to see the new preview.`;
  if (id === null) return message;
  if (plan.undoes !== undefined && outcome === 'applied' && !results.some(mayHaveChanged))
    return `Nothing was left to reverse. Edit ${plan.undoes} is now marked as undone.`;
  if (source.status().type === 'demo') return `${message} The demo is made anew for each command.`;
  return `${message} To reverse that: ${clusterCommand('taintmap', source.status().destination, ['undo', id])}`;
}

/** Preview, confirmation, Apply and report: what `taint` and `undo` share. */
export async function runEdit(job: EditJob, flags: EditFlags): Promise<ExitCode> {
  const { source, plan } = job;
  announceDeletions(source.view(), plan);
  const impact = answer(impactOf(source.view(), plan));
  const isText = flags.output !== 'json';
  const isEmpty = plan.edits.length === 0 && plan.undoes === undefined;
  if (isText && !isEmpty) await showPreview(source, impact, flags);
  const ending: Ending = isEmpty
    ? { errors: [] }
    : await (flags.dryRun ? dryRun(job, impact) : apply(job, impact, flags));
  const { applied, isDeclined } = ending;
  const errors = [...(job.errors ?? []), ...ending.errors];

  for (const [first, ...more] of groupsOf(errors, ({ message }) => message)) {
    const nodes = listed([first, ...more].map(({ node }) => node));
    printFailure(
      new UserError(
        'conflict',
        first.message.includes(first.node) && more.length === 0
          ? first.message
          : `${nodes}: ${first.message}`,
        '',
      ),
    );
  }
  if (!isText) await printJson(editJson(impact, errors, applied));
  else if (applied) await printLines(['', printable(resultLine(job, applied))]);
  else if (flags.dryRun && !isEmpty) await printLines(['', 'Dry run: nothing was changed.']);
  if (!isText && applied && applied.outcome !== 'applied') note(resultLine(job, applied));
  if (isText && applied?.id) await watchEdit(source, impact, applied.id);
  const hasFailed =
    isDeclined === true || errors.length > 0 || (applied !== undefined && applied.outcome !== 'applied');
  if (hasFailed || !flags.check) return hasFailed ? EXIT.failed : EXIT.done;
  requireEveryWorkload(source);
  return CHECK_EXIT[checkOf(impact)];
}
