import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { isatty } from 'node:tty';
import { isObject, kubectl, parseTime, printable, UserError } from '@taintmap/core';
import { allowedProgram } from '../kubeconfig/kuberc.ts';
import type { ExecEntry } from '../kubeconfig/parse.ts';
import type { Target } from '../kubeconfig/target.ts';
import type { Timing } from '../timing.ts';

export interface Credential {
  readonly authorization?: string;
  readonly cert?: string;
  readonly key?: string;
  /** Milliseconds since the epoch. Without it, the credential is good until it is refused. */
  readonly expires?: number;
}

export interface PluginHost {
  readonly env: NodeJS.ProcessEnv;
  readonly timing: Timing;
  readonly signal: AbortSignal;
  /** What the user should know of the credentials, such as a plugin's prompt. Undefined once that is over. */
  readonly onPrompt: (text: string | undefined) => void;
}

const MOST_OUTPUT = 1 << 20;
const MOST_SHOWN = 600;
/** A plugin that ends sooner than this was only logging, not waiting for anyone. */
const PROMPT_AFTER_MS = 1000;

function execInfo({ cluster, server, authority }: Target, exec: ExecEntry, interactive: boolean): string {
  const clusterInfo = {
    server,
    'tls-server-name': cluster.serverName,
    'insecure-skip-tls-verify': cluster.insecure || undefined,
    'certificate-authority-data': authority?.toString('base64'),
    'proxy-url': cluster.proxyUrl,
    config: cluster.pluginConfig,
  };
  const spec = { interactive, cluster: exec.provideClusterInfo ? clusterInfo : undefined };
  return JSON.stringify({ kind: 'ExecCredential', apiVersion: exec.apiVersion, spec });
}

function parseCredential(output: string): Credential | undefined {
  let answer: unknown;
  try {
    answer = JSON.parse(output);
  } catch {
    return undefined;
  }
  const status = isObject(answer) && isObject(answer.status) ? answer.status : {};
  const [token, cert, key, expiry] = [
    'token',
    'clientCertificateData',
    'clientKeyData',
    'expirationTimestamp',
  ]
    .map((field) => status[field])
    .map((value) => (typeof value === 'string' && value !== '' ? value : undefined));
  if (!token && !(cert && key)) return undefined;
  return { authorization: token && `Bearer ${token}`, cert, key, expires: parseTime(expiry) };
}

/** Runs a credential plugin once. What it says while it waits becomes a notice, so a login never looks like a hang. */
export async function runPlugin(target: Target, exec: ExecEntry, host: PluginHost): Promise<Credential> {
  const subject = `The credential plugin ${basename(exec.command)} of context "${target.context}"`;
  const tryIt = `Run \`${kubectl(target.destination, 'version')}\` in a terminal, and log in there.`;
  const install = exec.installHint?.trim() ?? 'Install it, or put it on PATH.';
  const program = allowedProgram(target.context, exec.command, host.env);
  if (program === undefined) throw new UserError('credentials', `${subject} is not installed.`, install);
  const interactive = exec.interactiveMode !== 'Never' && isatty(0);
  if (exec.interactiveMode === 'Always' && !interactive)
    throw new UserError('credentials', `${subject} needs a terminal.`, 'Start taintmap in one.');

  return new Promise((resolve, reject) => {
    const child = spawn(program, exec.args, {
      env: { ...host.env, ...exec.env, KUBERNETES_EXEC_INFO: execInfo(target, exec, interactive) },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'],
      signal: host.signal,
      killSignal: 'SIGKILL',
    });
    const started = Date.now();
    let [output, said] = ['', ''];
    const words = (): string => printable(said.replace(/\s+/g, ' ').trim());
    const finish = (): void => {
      clearInterval(watchdog);
      child.kill('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      host.onPrompt(undefined);
    };
    const fail = (cause: string, next = tryIt): void => {
      finish();
      reject(new UserError('credentials', `${subject} ${cause}${words() ? `: ${words()}` : '.'}`, next));
    };
    const conclude = (): void => {
      const credential = parseCredential(output);
      if (child.exitCode !== 0) return fail(`failed (${child.signalCode ?? `exit code ${child.exitCode}`})`);
      if (!credential) return fail('printed no ExecCredential with a token or a certificate');
      finish();
      return resolve(credential);
    };
    let hasExited = false;
    const watchdog = setInterval(() => {
      const limit = said || interactive ? host.timing.pluginPrompt : host.timing.plugin;
      const waited = Date.now() - started;
      // A browser that the plugin opened may hold its output open long after it has ended.
      if (hasExited) conclude();
      else if (child.exitCode !== null) hasExited = true;
      else if (waited > limit) fail(`did not finish in ${Math.ceil(limit / 1000)} s`);
      else if (said && waited > PROMPT_AFTER_MS) host.onPrompt(`${subject} says: ${words()}`);
      else if (waited > 5 * PROMPT_AFTER_MS) host.onPrompt(`${subject} has not answered yet.`);
    }, 200);
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > MOST_OUTPUT) fail('printed far more than a credential');
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      said = (said + text).slice(-MOST_SHOWN);
    });
    child.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (code !== 'ENOENT') return fail(`could not be run (${code})`);
      return fail('is not installed', install);
    });
    child.on('close', conclude);
  });
}
