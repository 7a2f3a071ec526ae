import { answer, listed, UserError, type Node, type View } from '@taintmap/core';
import { impactOf } from '@taintmap/core/impact';
import { chooseNodes, zoneSelector, type NodeChoice } from '@taintmap/core/plan';
import {
  toMarkdown,
  whatIfDoc,
  whatIfJsonOf,
  whatIfOf,
  whatIfReportOf,
  type Asked,
} from '@taintmap/core/reports';
import { seekCure } from '../../edit/seek-cure.ts';
import { CHECK_EXIT, EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { requireNodes } from '../../source/require-nodes.ts';
import { requireEveryWorkload } from '../../source/skipped-files.ts';
import { documentLines, MOST_ROWS } from '../../terminal/document.ts';
import { print, printJson, printLines } from '../../terminal/output.ts';

interface WhatIfFlags extends SourceFlags {
  readonly selector?: string;
  readonly pool?: string;
  readonly zone?: string;
  readonly check?: boolean;
  readonly output: 'text' | 'json' | 'markdown';
}

function choiceOf({ selector, pool, zone }: WhatIfFlags, words: readonly string[]): NodeChoice {
  const names = words.map((word) => word.replace(/^(nodes?|no)\//, ''));
  const choices: NodeChoice[] = [];
  if (names.length > 0) choices.push({ by: 'names', names });
  if (selector?.trim()) choices.push({ by: 'selector', selector });
  if (pool) choices.push({ by: 'pool', pool });
  if (zone) choices.push({ by: 'selector', selector: zoneSelector(zone) });
  const [choice, ...others] = choices;
  if (choice && others.length === 0) return choice;
  throw new UserError(
    'invalid-input',
    choice ? 'The nodes are chosen in more than one way.' : 'No node is chosen.',
    'Give either their names, -l SELECTOR, --pool NAME or --zone NAME.',
  );
}

/** A mistyped name must not pass a check as "nothing happens". */
function nodesIn(view: View, choice: NodeChoice): readonly Node[] {
  requireNodes(view, 'A simulation');
  const { nodes, missing, chosenBy } = chooseNodes(view, choice);
  if (nodes.length > 0 && missing.length === 0) return nodes;
  throw new UserError(
    'not-found',
    missing.length > 0 ? `There is no node named ${listed(missing)}.` : `No node matches ${chosenBy}.`,
    'kubectl get nodes --show-labels lists the names and labels.',
  );
}

export async function run(flags: WhatIfFlags, [action, ...words]: readonly string[]): Promise<ExitCode> {
  const choice = choiceOf(flags, words);
  const source = await openSource(flags);
  const view = source.view();
  const asked: Asked = { action: action as Asked['action'], nodes: nodesIn(view, choice) };
  const impact = answer(impactOf(view, undefined, whatIfOf(asked)));
  const { name, destination } = source.status();
  const report = answer(whatIfReportOf(impact, asked, MOST_ROWS, destination));
  // The search for a cure plays the scenario many times over, so the verdict does not wait for it.
  const verdict =
    flags.output === 'text' ? documentLines({ ...whatIfDoc(report, name, undefined), blocks: [] }) : [];
  await printLines(verdict);
  const cure = seekCure(impact, report);

  if (flags.output === 'json') await printJson(whatIfJsonOf(impact, asked, cure ?? undefined));
  else if (flags.output === 'markdown') await print(toMarkdown(whatIfDoc(report, name, cure)));
  else await printLines(documentLines(whatIfDoc(report, name, cure)).slice(verdict.length));
  if (!flags.check) return EXIT.done;
  requireEveryWorkload(source);
  return CHECK_EXIT[report.check];
}
