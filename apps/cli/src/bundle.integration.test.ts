import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { tarOf, zipOf } from '../../../packages/sources/src/files/testing/samples.ts';
import { runCli } from './testing/built-cli.ts';

// These libraries are CommonJS and load late, so they can work from source and yet fail in the bundle.

const FILES = { 'node.yaml': 'kind: Node\nmetadata: {name: packed}\n' };

it.each([
  ['tar.gz', async () => gzipSync(await tarOf(FILES))],
  ['zip', () => zipOf(FILES)],
])('reads a %s', async (_, pack) => {
  const { code, stdout } = await runCli(['matrix', '-f', '-', '-o', 'json'], { input: await pack() });
  expect(code).toBe(0);
  expect(JSON.parse(stdout).nodeGroups).toMatchObject([{ nodes: ['packed'] }]);
});

it.each([
  ['http', 'CONNECT '],
  ['socks5', '\u0005'],
])('speaks to a %s proxy', async (scheme, greeting) => {
  let heard = '';
  const proxy = createServer((socket) =>
    socket.once('data', (data) => {
      heard ||= data.toString('latin1');
      socket.destroy();
    }),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-proxy-'));
  onTestFinished(() => {
    proxy.close();
    rmSync(folder, { recursive: true });
  });
  const address = `127.0.0.1:${proxy.address().port}`;
  const cluster = { server: `https://${address}`, 'proxy-url': `${scheme}://${address}` };
  const kubeconfig = {
    'current-context': 'a',
    clusters: [{ name: 'a', cluster }],
    contexts: [{ name: 'a', context: { cluster: 'a' } }],
  };
  writeFileSync(join(folder, 'config'), JSON.stringify(kubeconfig));
  const { code, stderr } = await runCli(['matrix', '--kubeconfig', join(folder, 'config')]);
  expect(heard.slice(0, greeting.length), stderr).toBe(greeting);
  expect(code).toBe(2);
});
