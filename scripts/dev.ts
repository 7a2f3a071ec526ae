// Usage: npm run dev [-- FLAGS of serve]. The server restarts, and the page updates, when a source file changes.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer as listenOn, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { ROOT } from './build/root.ts';

async function freePort(): Promise<number> {
  const probe = listenOn().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

// The port and the token outlive each restart, so that an open tab goes on working.
const port = await freePort();
const token = randomBytes(24).toString('base64url');
const watch = [fileURLToPath(import.meta.resolve('tsx/cli')), 'watch', '--clear-screen=false'];
const serve = [
  'apps/cli/src/main.ts',
  'serve',
  '--port',
  String(port),
  '--no-open',
  ...process.argv.slice(2),
];
const server = spawn(process.execPath, [...watch, ...serve], {
  cwd: ROOT,
  env: { ...process.env, TAINTMAP_TOKEN: token },
  stdio: ['ignore', 'ignore', 'inherit'],
});
process.on('exit', () => server.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

process.env.TAINTMAP_DEV_SERVER = `http://127.0.0.1:${port}`;
const vite = await (await createServer({ root: join(ROOT, 'apps/web') })).listen();
const isUp = (): Promise<boolean> =>
  fetch(`http://127.0.0.1:${port}/healthz`).then(
    ({ ok }) => ok,
    () => false,
  );
// A server that fails to start says why, and starts again at the next change.
while (!(await isUp())) await sleep(200);
console.log(`taintmap is at ${vite.resolvedUrls?.local[0]}#token=${token}`);
