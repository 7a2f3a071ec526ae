import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { UserError } from '@taintmap/core';
import type { Log, Offer } from '@taintmap/server';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import { chooseSource } from '../../source/choose-source.ts';
import { print } from '../../terminal/output.ts';
import { VERSION } from '../../version.ts';
import { DEFAULT_PORT } from './define.ts';
import { LOGS, logSource } from './log.ts';
import { openBrowser } from './open-browser.ts';
import { publicUrlOf, signInOf, type SignInFlags } from './sign-in.ts';

interface Flags extends SignInFlags {
  readonly port?: number;
  readonly host: string;
  readonly allowedHost?: readonly string[];
  readonly readOnly?: boolean;
  readonly uploads: boolean;
  readonly record: boolean;
  readonly open: boolean;
  readonly metricsNamespaceLabel?: boolean;
  readonly logFormat: keyof typeof LOGS;
}

const MAX_UPLOAD_BYTES = 2 ** 30;

/** The address for the link. A server that listens everywhere is reached on loopback too. */
function linkHost(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return host.includes(':') ? `[${host}]` : host;
}

function tokenFromEnvironment(): string | undefined {
  // A Secret made from a file usually ends in a newline.
  const token = process.env.TAINTMAP_TOKEN?.trim() || undefined;
  if (token === undefined || /^[ -~]+$/.test(token)) return token;
  throw new UserError(
    'invalid-input',
    'TAINTMAP_TOKEN holds a character that cannot be sent in an HTTP header.',
    'Use printable ASCII on one line, such as the output of: openssl rand -hex 24',
  );
}

function logged(offer: Offer, log: Log): Offer {
  return {
    ...offer,
    open: async () => {
      const source = await offer.open();
      logSource(source, log);
      return source;
    },
  };
}

/** After the first signal the default is back, so a second one ends the process at once. */
function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const stop = (signal: NodeJS.Signals): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve(signal);
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}

export async function run(flags: Flags): Promise<ExitCode> {
  const log = LOGS[flags.logFormat];
  const publicUrl = publicUrlOf(flags);
  const signIn = signInOf(flags, process.env);
  const readOnly = signIn !== undefined || (flags.readOnly ?? false);
  const givenToken = tokenFromEnvironment();
  const token = givenToken ?? randomBytes(24).toString('base64url');

  const onFallback = (): void =>
    log('info', 'No kubeconfig was found, so this is the demo cluster. Name one with --kubeconfig.');
  const wanted = { watch: true, readOnly, dryRun: true };
  const { source, offers } = await chooseSource(flags, wanted, signIn ? undefined : onFallback);
  if (source.status().type === 'files') await source.loaded();
  logSource(source, log);

  // The cluster is already being asked for its objects while Express and zod load.
  const { startServer } = await import('@taintmap/server');
  const host = linkHost(flags.host);
  const server = await startServer({
    host: flags.host,
    ports: flags.port === undefined ? Array.from({ length: 20 }, (_, n) => DEFAULT_PORT + n) : [flags.port],
    initial: source,
    offers: () => offers().map((offer) => logged(offer, log)),
    log,
    settings: {
      version: VERSION,
      token,
      signIn,
      metricsNamespaceLabel: flags.metricsNamespaceLabel,
      allowedHosts: [
        ...(host === '127.0.0.1' ? [] : [host]),
        ...(publicUrl ? [publicUrl.host] : []),
        ...(flags.allowedHost ?? []),
      ],
      readOnly,
      uploads: flags.uploads,
      record: flags.record,
      maxUploadBytes: MAX_UPLOAD_BYTES,
      poolLabels: flags.poolLabel ?? [],
      kubernetesVersion: flags.kubernetesVersion,
      managementContext: flags.managementContext,
      // The bundle's chunks lie side by side in dist/.
      webRoot: join(import.meta.dirname, 'web'),
    },
  });
  const stopped = stopSignal();

  const address = `http://${host}:${server.port}/`;
  const link = signIn ? (publicUrl?.href ?? address) : `${address}#token=${encodeURIComponent(token)}`;
  const wayIn = signIn ? `sign-in: ${signIn.method}` : givenToken && 'the token is in TAINTMAP_TOKEN';
  const message = `taintmap is at ${wayIn ? `${address} (${wayIn})` : link}`;
  const time = new Date().toISOString();
  await print(`${flags.logFormat === 'json' ? JSON.stringify({ time, level: 'info', message }) : message}\n`);
  if (flags.open) openBrowser(link);

  log('info', `Stopping on ${await stopped}.`);
  await server.close();
  return EXIT.done;
}
