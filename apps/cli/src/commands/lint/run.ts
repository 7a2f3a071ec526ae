import { answer } from '@taintmap/core';
import { findingsOf, SEVERITIES, uncheckedRules, type Severity } from '@taintmap/core/findings';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { SCHEDULING_KINDS } from '../../source/kinds.ts';
import { openSource } from '../../source/open-source.ts';
import { printJson, printLines } from '../../terminal/output.ts';
import { toSarif } from './sarif.ts';
import { findingLines } from './text.ts';

interface LintFlags extends SourceFlags {
  readonly failOn: Severity | 'never';
  readonly output: 'text' | 'json' | 'sarif';
}

export async function run(flags: LintFlags): Promise<ExitCode> {
  const view = (await openSource(flags, { kinds: SCHEDULING_KINDS })).view();
  const all = answer(findingsOf(view, flags.namespace));
  // Before a deploy, what was already wrong with the cluster must not fail the check.
  const isOverlay = flags.filename !== undefined && flags.context !== undefined;
  const findings = isOverlay
    ? all.filter(({ objects }) => objects.some(({ file }) => file !== undefined))
    : all;
  const notChecked = uncheckedRules(view);

  if (flags.output === 'json') await printJson({ findings, notChecked });
  else if (flags.output === 'sarif') await printJson(toSarif(findings));
  else await printLines(findingLines(findings, notChecked));

  const failing = flags.failOn === 'never' ? [] : SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn) + 1);
  return findings.some(({ severity }) => failing.includes(severity)) ? EXIT.failed : EXIT.done;
}
