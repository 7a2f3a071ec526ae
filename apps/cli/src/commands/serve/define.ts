import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples, lazily, repeatable } from '../../command.ts';

export const DEFAULT_PORT = 7373;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function addHost(text: string, former?: readonly string[]): string[] {
  if (/^(?:\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?$/i.test(text)) return repeatable(text, former);
  throw new InvalidArgumentError(
    'Give a name such as taintmap.example.com, with no scheme, path or wildcard.',
  );
}

export function defineServe(program: Command): void {
  const serve = program
    .command('serve', { isDefault: true })
    .description('open the dashboard (the default command)')
    .option(
      '--port <number>',
      `0 takes any free port (default: ${DEFAULT_PORT}, or the next free)`,
      parsePort,
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allowed-host <name>', 'a name by which browsers reach this server (repeatable)', addHost)
    .option('--read-only', 'refuse every edit')
    .option('--no-uploads', 'refuse uploaded files')
    .option('--no-record', 'keep no timeline of changes')
    .option('--no-open', 'do not open a browser')
    .addOption(
      new Option('--log-format <format>', 'the form of the log').choices(['text', 'json']).default('text'),
    )
    .addHelpText('after', '\nEnvironment:\n  TAINTMAP_TOKEN   the access token, in place of a random one')
    .addHelpText(
      'after',
      examples(
        ['Look at production, with no way to change it', 'taintmap --context prod --read-only'],
        ['Look at a saved cluster', 'taintmap -f cluster.json'],
        [
          'Serve a team, behind a proxy',
          'taintmap --host 0.0.0.0 --allowed-host taintmap.example.com --read-only',
        ],
      ),
    )
    .allowExcessArguments()
    .hook('preAction', () => {
      // As the default command, this one receives every mistyped command name.
      const [word] = serve.args;
      const names = program.commands.map((command) => command.name()).join(', ');
      if (word !== undefined) serve.error(`error: unknown command '${word}'. The commands are ${names}.`);
    })
    .action(lazily(() => import('./run.ts')));
}
