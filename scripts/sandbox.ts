// Usage: npm run sandbox [-- FLAGS of serve]. A real control plane that holds the demo, and the dashboard on it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { shellCommand } from '@taintmap/core';
import { installBinaries, startCluster } from '@taintmap/test-cluster';
import { ROOT } from './build/root.ts';
import { fillSandbox } from './sandbox/fill-sandbox.ts';

try {
  const binaries = installBinaries();
  console.error('Starting a control plane and filling it with the demo...');
  const cluster = await startCluster({ name: 'sandbox' });
  const stopKubelets = await fillSandbox(cluster);
  const { kubeconfig } = cluster;
  console.log(`The sandbox's kubeconfig is ${kubeconfig}`);
  console.log(`  ${shellCommand([join(binaries, 'kubectl'), '--kubeconfig', kubeconfig, 'get', 'nodes'])}`);
  console.error('Ctrl+C stops it and deletes everything in it.');
  const serve = [
    join(ROOT, 'dist/taintmap.js'),
    'serve',
    '--kubeconfig',
    kubeconfig,
    ...process.argv.slice(2),
  ];
  // Its history goes when it does, and never mixes with that of real clusters.
  const env = { ...process.env, XDG_STATE_HOME: cluster.folder };
  const server = spawn(process.execPath, serve, { env, stdio: 'inherit' });
  process.on('exit', () => server.kill());
  await once(server, 'exit');
  await stopKubelets();
  await cluster.stop();
  process.exitCode = server.exitCode ?? 0;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(2);
}
