import { InvalidArgumentError, type Command } from 'commander';
import { examples, lazily, outputOption } from '../../command.ts';

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

function parseDuration(text: string): number {
  if (!/^(\d+(\.\d+)?[smhd])+$/.test(text))
    throw new InvalidArgumentError('Give a duration such as 90s, 15m, 1h30m or 7d.');
  return [...text.matchAll(/([\d.]+)(\w)/g)].reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0),
    0,
  );
}

export function defineTimeline(program: Command): void {
  program
    .command('timeline')
    .description('show who changed which taint, when, and what it deleted')
    .option('--since <duration>', 'only the last 15m, 2h or 7d (default: all that is known)', parseDuration)
    .option('--node <name>', 'only the changes to this node')
    .option('--key <key>', 'only the changes to taints with this key')
    .option('--writer <name>', 'only the changes by this program or user')
    .option('--workload <namespace/name>', 'only the changes that deleted its pods')
    .option('--all', 'in text, list every entry, and the churn of conditions and autoscalers too')
    .addOption(outputOption('text', 'json', 'markdown'))
    .addHelpText(
      'after',
      examples(
        ['Pods have vanished: what happened?', 'taintmap timeline --since 1h'],
        ['For a post-mortem', 'taintmap timeline --key maint -o markdown'],
        ['From a dump that was saved with --show-managed-fields', 'taintmap timeline -f cluster.json'],
      ),
    )
    .action(lazily(() => import('./run.ts')));
}
