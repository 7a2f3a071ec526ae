import { Explainer, isIdleDaemonSet, pendingGaps } from '@taintmap/core/explain';
import type { Explanation } from '@taintmap/core/schemas';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import { isLaidOver, type SourceFlags } from '../../source/flags.ts';
import { SCHEDULING_KINDS } from '../../source/kinds.ts';
import { openSource } from '../../source/open-source.ts';
import { requireEveryWorkload } from '../../source/skipped-files.ts';
import { print, printLines, warn } from '../../terminal/output.ts';
import { jsonPieces } from './json.ts';
import { chooseSubjects, isUnknownNamespace, nameFrom, nothingFound } from './subjects.ts';
import { detailLines, overviewLines } from './text.ts';

interface ExplainFlags extends SourceFlags {
  readonly check?: boolean;
  readonly readOnly?: boolean;
  readonly output: 'text' | 'json';
}

export async function run(flags: ExplainFlags, words: readonly string[]): Promise<ExitCode> {
  const name = nameFrom(words);
  const source = await openSource(flags, { kinds: SCHEDULING_KINDS, dryRun: !flags.readOnly });
  const view = source.view();
  const isDeploy = isLaidOver(flags);
  const isNamed = name !== undefined;
  const scope = { name, namespace: flags.namespace, isDeploy };
  const subjects = chooseSubjects(view, scope);
  if (!isDeploy && !isNamed) for (const gap of pendingGaps(view, flags.namespace)) warn(gap);
  if (!isDeploy && subjects.length === 0 && isUnknownNamespace(view, flags.namespace))
    warn(`Nothing was found in namespace ${flags.namespace}. Check its name.`);
  const status = source.status();
  const explainer = new Explainer(view, {
    events: isDeploy ? [] : await source.events(subjects),
    destination: status.destination,
    mostFixes: isNamed || flags.output === 'json' ? undefined : 1,
  });

  const checks = new Set<Explanation['check']>();
  const waiting = subjects.values();
  /** Goes on from where the last reader stopped. Nothing is kept: a large cluster's answers fill gigabytes. */
  function* explanations(): Iterable<Explanation> {
    for (const subject of waiting) {
      const explanation = explainer.explain(subject, { everyBlocker: isNamed });
      if (!isNamed && !subject.origin && isIdleDaemonSet(subject, explanation)) continue;
      checks.add(explanation.check);
      yield explanation;
    }
  }

  if (flags.output === 'json') await print(jsonPieces(explanations()));
  else if (isNamed) await printLines(detailLines(view, explanations()));
  else await printLines(overviewLines(view, explanations(), nothingFound(view, scope)));
  if (!flags.check) return EXIT.done;
  requireEveryWorkload(source);

  // A reader that left early, such as `head`, must not turn a failure into a pass.
  for (const { check } of explanations()) if (check === 'fail') break;
  if (checks.has('fail')) return EXIT.failed;
  return checks.has('unknown') ? EXIT.couldNotTell : EXIT.done;
}
