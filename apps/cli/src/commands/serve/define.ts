import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples, lazily, repeatable } from '../../command.ts';

export const DEFAULT_PORT = 7373;

const ENVIRONMENT = `
Environment:
  TAINTMAP_TOKEN                the access token, in place of a random one; with sign-in, for /metrics only
  TAINTMAP_COOKIE_SECRET        seals the cookies of --auth oidc; the same on every replica
  TAINTMAP_OIDC_CLIENT_SECRET   the client's secret, unless it is a public client`;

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
    .option('--metrics-namespace-label', 'split the metric of Pending pods by namespace')
    .optionsGroup('Sign-in:')
    .addOption(
      new Option('--auth <method>', 'one shared token, or a read-only view for each person')
        .choices(['token', 'kubernetes', 'oidc'])
        .default('token'),
    )
    .option('--public-url <url>', 'the address at which browsers reach this server')
    .option('--oidc-issuer-url <url>', 'the OpenID provider')
    .option('--oidc-client-id <id>', "taintmap's client at the provider")
    .option('--oidc-username-claim <claim>', "as the API server's (default: sub)")
    .option('--oidc-username-prefix <prefix>', "as the API server's; - for none")
    .option('--oidc-groups-claim <claim>', "as the API server's")
    .option('--oidc-groups-prefix <prefix>', "as the API server's")
    .option('--oidc-scope <scope>', 'a scope beside openid (repeatable; default: email, profile)', repeatable)
    .option('--oidc-ca-file <path>', "the certificate authority of the provider's HTTPS")
    .addHelpText('after', ENVIRONMENT)
    .addHelpText(
      'after',
      examples(
        ['Look at production, with no way to change it', 'taintmap --context prod --read-only'],
        ['Look at a saved cluster', 'taintmap -f cluster.json'],
        [
          'Give each team its own view, behind a proxy that ends TLS',
          'taintmap --host 0.0.0.0 --public-url https://taintmap.example.com --auth kubernetes',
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
