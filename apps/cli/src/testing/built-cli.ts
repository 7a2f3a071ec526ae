import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BIN = join(import.meta.dirname, '../../../../dist/taintmap.js');

/** Whoever runs the tests has a cluster and a history of their own, and neither may be touched. */
export function launch(args, { env = {}, command = [process.execPath, BIN], ...options } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'taintmap-home-'));
  const child = spawn(command[0], [...command.slice(1), ...args], {
    ...options,
    env: { PATH: process.env.PATH, HOME: home, XDG_STATE_HOME: join(home, 'state'), ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => undefined);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').then(([code, signal]) => {
    process.off('exit', kill);
    rmSync(home, { recursive: true, force: true });
    return { code, signal, ...output };
  });
  return { child, output, ended };
}

/** Runs the built command to its end. Pass `env: { XDG_STATE_HOME }` to keep a history between runs. */
export function runCli(args, { input = '', ...options } = {}) {
  const { child, ended } = launch(args, options);
  child.stdin.end(input);
  return ended;
}

/** Starts the built server on a free port, and waits for its link. */
export async function serveCli(args, options = {}) {
  const { child, output, ended } = launch(['serve', '--port', '0', '--no-open', ...args], options);
  const [, origin, printedToken] = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const link = /(http:\/\/[^/\s]+)\/(?:#token=([\w-]+))?.*\n/.exec(output.stdout);
      if (link) resolve(link);
    });
    void ended.then(({ code, stderr }) => reject(new Error(`taintmap ended with ${code}: ${stderr}`)));
  });
  const token = printedToken ?? options.env?.TAINTMAP_TOKEN;

  /** Paths are below /api/v1. A body makes it a POST. */
  const request = (path, body?) =>
    fetch(`${origin}/api/v1${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      body: JSON.stringify(body),
      headers: { authorization: `Bearer ${token}` },
    });

  return {
    origin,
    token,
    output,
    request,
    pid: child.pid,
    json: async (path, body?) => (await request(path, body)).json(),
    /** A link to a path of the web app, with the token. */
    link: (path = '/') => `${origin}${path}#token=${token}`,
    async ready() {
      while (!(await fetch(`${origin}/readyz`)).ok) await new Promise((next) => setTimeout(next, 50));
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}
