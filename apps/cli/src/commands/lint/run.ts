import { answer } from '@taintmap/core';
import { findingsOf, hasSubjects, SEVERITIES, uncheckedRules, type Severity } from '@taintmap/core/findings';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import { isLaidOver, type SourceFlags } from '../../source/flags.ts';
import { SCHEDULING_KINDS } from '../../source/kinds.ts';
import { openSource } from '../../source/open-source.ts';
import { requireEveryWorkload, skippedWorkloadFiles } from '../../source/skipped-files.ts';
import { printJson, printLines } from '../../terminal/output.ts';
import { toSarif } from './sarif.ts';
import { findingLines } from './text.ts';

interface LintFlags extends SourceFlags {
  readonly failOn: Severity | 'never';
  readonly output: 'text' | 'json' | 'sarif';
}

export async function run(flags: LintFlags): Promise<ExitCode> {
  const source = await openSource(flags, { kinds: SCHEDULING_KINDS });
  const view = source.view();
  const all = answer(findingsOf(view, flags.namespace));
  // Before a deploy, what was already wrong with the cluster must not fail the check.
  const isOverlay = isLaidOver(flags);
  const findings = isOverlay
    ? all.filter(({ objects }) => objects.some(({ file }) => file !== undefined))
    : all;
  const skipped = skippedWorkloadFiles(source);
  const isEmpty = !hasSubjects(view, { inFiles: isOverlay });
  const notChecked = [
    ...(isEmpty ? ['every rule: no node, pod, workload or pool was read.'] : uncheckedRules(view)),
    ...skipped.map((file) => `${file}, which could not be read and may hold a workload.`),
  ];

  if (flags.output === 'json')
    await printJson({ findings, notChecked, skippedFiles: source.skippedFiles ?? [] });
  else if (flags.output === 'sarif') await printJson(toSarif(findings, notChecked, skipped.length === 0));
  else {
    const ifNone = skipped.length > 0 ? 'Nothing was found in the files that could be read.' : 'No findings.';
    await printLines(findingLines(findings, notChecked, isEmpty ? 'There is nothing to check.' : ifNone));
  }
  requireEveryWorkload(source);

  const failing = flags.failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn) + 1);
  return findings.some(({ severity }) => failing.includes(severity)) ? EXIT.failed : EXIT.done;
}
