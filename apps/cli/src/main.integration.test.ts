import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launch, runCli, serveCli } from './testing/built-cli.ts';
import { VERSION } from './version.ts';

const bin = join(import.meta.dirname, '../../../dist/taintmap.js');

async function serve(args, options?) {
  const server = await serveCli(args, options);
  onTestFinished(() => server.stop());
  return server;
}

test('--version prints the version alone', async () => {
  expect(await runCli(['--version'])).toMatchObject({ code: 0, stdout: `${VERSION}\n`, stderr: '' });
});

test('the help of every command has examples', async () => {
  const { stdout } = await runCli(['--help']);
  const commands = [...stdout.split(/^Commands:|^Examples:/m)[1].matchAll(/^ {2}(?!help)([\w-]+)/gm)].map(
    ([, name]) => name,
  );
  expect(commands).toEqual(
    'serve matrix taints explain timeline taint what-if diff history undo lint snapshot'.split(' '),
  );
  for (const command of commands)
    expect((await runCli([command, '--help'])).stdout, command).toContain('Examples:');
});

test.each([
  [['matrx'], "unknown command 'matrx'"],
  [['--nonsense'], 'unknown option'],
  [['--port', '70000'], 'from 0 to 65535'],
  [['--allowed-host', 'https://team.example'], 'no scheme'],
  [['--demo', '-f', 'x.yaml'], 'cannot be used with'],
  [['-f', 'missing.yaml'], 'missing.yaml'],
  [['--kubeconfig', 'missing'], 'missing does not exist'],
  [['--context', 'prod'], 'No kubeconfig'],
  [['snapshot'], 'No kubeconfig'],
  [['explain', '--demo', 'deploy', 'absent'], 'There is no deploy/absent'],
  [['explain', 'pod/a', 'pod/b'], 'takes one pod or one workload'],
  [['explain', '-f', ''], '-f was given an empty value'],
  [['explain', '-f', '-', '--context', ''], '--context was given an empty value'],
])('%j cannot run, and says why', async (args, words) => {
  expect(await runCli(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
});

test("kubectl's ways to name a namespace, or none, work", async () => {
  const namespaces = async (...args) => {
    const { stdout } = await runCli([...args, '--demo', 'matrix', '-o=json']);
    return new Set(JSON.parse(stdout).workloads.map(({ namespace }) => namespace));
  };
  expect(await namespaces('-n=kube-system')).toEqual(new Set(['kube-system']));
  expect((await namespaces('-A')).size).toBeGreaterThan(1);
  expect((await namespaces('-n', '')).size).toBeGreaterThan(1);
});

test('explain warns of a namespace that holds nothing', async () => {
  expect((await runCli(['explain', '--demo', '-n', 'shpo'])).stderr).toContain(
    'Nothing was found in namespace shpo',
  );
});

test('explain --check fails a manifest whose node selector the API would refuse', async () => {
  const input = 'kind: Pod\nmetadata: {name: a}\nspec:\n  nodeSelector: {gpu: true}\n';
  const { code, stdout } = await runCli(['explain', '-f', '-', '--check'], { input });
  expect(code).toBe(1);
  expect(stdout).toMatch(/spec\.nodeSelector\.gpu \(.*:4\): Put it in quotes/);
});

test('with no kubeconfig, serve opens the demo, says so, and prints one line with a random token', async () => {
  const server = await serve([]);
  expect(await server.json('/status')).toMatchObject({ type: 'demo' });
  expect(server.output.stdout).toMatch(/^[^\n]*http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}\n$/);
  expect(server.output.stderr).toMatch(/No kubeconfig.*demo/);
  expect((await serve([])).token).not.toBe(server.token);
});

test('a given token is never printed, the log can be JSON, and SIGTERM ends an open stream cleanly', async () => {
  const server = await serve(['--demo', '--log-format', 'json'], { env: { TAINTMAP_TOKEN: 'a-secret' } });
  const stream = await server.request('/changes');
  const { code, stdout, stderr } = await server.stop('SIGTERM');
  expect(code).toBe(0);
  expect(await stream.text()).toContain('"id":"demo"');
  expect(stdout + stderr).not.toContain('a-secret');
  for (const line of (stdout + stderr).trim().split('\n'))
    expect(JSON.parse(line)).toMatchObject({
      time: expect.any(String),
      level: 'info',
      message: expect.any(String),
    });
});

test('the browser gets a file that only the user can read, in place of the token', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-browser-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [BROWSER, seen] = [join(folder, 'browser'), join(folder, 'browser.args')];
  writeFileSync(BROWSER, '#!/bin/sh\necho "$@" > "$0.args"\n', { mode: 0o700 });
  const { child, ended } = launch(['--demo', '--port', '0'], {
    env: { BROWSER, TAINTMAP_TOKEN: 'a "secret"' },
  });
  onTestFinished(() => void child.kill());
  await expect.poll(() => readFileSync(seen, 'utf8'), { timeout: 60_000 }).toMatch(/\n$/);
  const given = readFileSync(seen, 'utf8').trim();
  expect(given).not.toContain('secret');
  const page = fileURLToPath(given);
  expect([page, dirname(page)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(readFileSync(page, 'utf8')).toMatch(/url=http:\/\/127\.0\.0\.1:\d+\/#token=a%20%22secret%22"/);
  child.kill();
  await ended;
  expect(existsSync(dirname(page))).toBe(false);
});

test('a token that no browser could send is refused', async () => {
  const { code, stderr } = await runCli(['--demo', '--port', '0'], { env: { TAINTMAP_TOKEN: 'two\nlines' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining('TAINTMAP_TOKEN')]);
});

test('a port in use is named, with the way out', async () => {
  const { port } = new URL((await serve(['--demo'])).origin);
  const { code, stderr } = await runCli(['--demo', '--no-open', '--port', port]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(new RegExp(`${port}.*in use.*--port`, 's'))]);
});

test('--no-uploads refuses an upload', async () => {
  const server = await serve(['--demo', '--no-uploads']);
  expect((await server.json('/sources')).uploads).toBe(false);
  expect((await server.request('/uploads?name=a.json', {})).status).toBe(403);
});

test('large output reaches a pipe whole, and a reader that leaves early causes no error', async () => {
  const whole = await runCli(['--demo', 'snapshot']);
  expect(JSON.parse(whole.stdout).items.length).toBeGreaterThan(1000);
  const script = 'set -o pipefail; "$0" "$1" snapshot --demo | head -c 1';
  const cut = await runCli([], { command: ['bash', '-c', script, process.execPath, bin] });
  expect(cut).toMatchObject({ code: 0, stdout: '{', stderr: expect.not.stringContaining('EPIPE') });
});

test.each(['matrix --demo -o csv', 'lint --demo -o json', 'explain --demo', 'snapshot --demo', '--help'])(
  '%s exits with 2 when a full disk cuts its output short',
  async (args) => {
    const script = `ulimit -f 1; "$0" "$1" ${args} > "$HOME/out"`;
    expect(await runCli([], { command: ['sh', '-c', script, process.execPath, bin] })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Could not write the output'),
    });
  },
);
