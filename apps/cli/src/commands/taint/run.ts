import { UserError } from '@taintmap/core';
import { chooseNodes, kubectlRefusal, parseTaintArguments, type NodeState } from '@taintmap/core/plan';
import type { EditFlags } from '../../edit/flags.ts';
import { runEdit } from '../../edit/run-edit.ts';
import type { ExitCode } from '../../exit-code.ts';
import { openSource } from '../../source/open-source.ts';
import { requireNodes } from '../../source/require-nodes.ts';
import { warn } from '../../terminal/output.ts';

interface TaintFlags extends EditFlags {
  readonly selector?: string;
  readonly all?: boolean;
  readonly overwrite?: boolean;
}

export async function run(flags: TaintFlags, words: readonly string[]): Promise<ExitCode> {
  const { nodes: choice, changes } = parseTaintArguments(words, flags);
  if (flags.filename && !flags.dryRun)
    throw new UserError(
      'invalid-input',
      'Files cannot be edited, so taint with -f needs --dry-run.',
      'Add --dry-run, or leave out -f to edit the cluster.',
    );
  if (!flags.dryRun && (flags.check || flags.output === 'markdown'))
    throw new UserError(
      'invalid-input',
      `${flags.check ? '--check' : '-o markdown'} is for a preview, so it needs --dry-run.`,
      'Add --dry-run.',
    );
  // Pods come and go while the user reads the preview, and each write is judged on those that are there then.
  const source = await openSource(flags, { watch: !flags.dryRun });
  const view = source.view();
  requireNodes(view, 'An edit');

  const { nodes, missing, chosenBy } = chooseNodes(view, choice);
  if (nodes.length + missing.length === 0) {
    const message = `No node matches ${chosenBy}.`;
    if (flags.check)
      throw new UserError('not-found', message, 'There is nothing to check: correct the selector.');
    warn(message);
  }
  const objection = (node: NodeState & { readonly name: string }): string | undefined =>
    kubectlRefusal(node, changes, flags.overwrite ?? false);
  const errors = missing.map((node) => ({ node, message: `nodes "${node}" not found` }));
  const targets = nodes.flatMap((node) => {
    const message = objection(node);
    if (message !== undefined) errors.push({ node: node.name, message });
    return message === undefined ? [{ name: node.name, uid: node.uid }] : [];
  });
  const cluster = flags.dryRun ? '' : ((await source.writer?.identity())?.id ?? '');
  const edits = targets.length > 0 ? [{ nodes: targets, chosenBy, changes }] : [];
  return runEdit({ source, objection, errors, plan: { version: 1, cluster, edits } }, flags);
}
