import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { binaryFolder, startCluster, waitFor } from '@taintmap/test-cluster';
import { expect, onTestFinished, test } from 'vitest';
import {
  claimTemplate,
  FROM_TEMPLATE,
  GPU_CLASS,
  slice,
  taintRule,
} from '../../packages/core/src/testing/devices.ts';
import { node, pod } from '../../packages/core/src/testing/objects.ts';
import { askTaintmap } from '../product.ts';
import { Tally } from '../tally.ts';
import { apiServerFlags, gatesFlag } from './releases.ts';
import { compareDevices } from './round.ts';

test('pods with device claims fit where the real scheduler says', async () => {
  const tally = new Tally();
  await compareDevices(1, 150, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('a node fits')).toBeGreaterThan(20);
  expect(tally.of('cannot allocate all claims')).toBeGreaterThan(20);
}, 180_000);

test("a claim's toleration places the pod, and a rule evicts the pod that the diff names", async () => {
  const flags = [gatesFlag()];
  const cluster = await startCluster({
    apiServer: { flags: apiServerFlags() },
    scheduler: { flags },
    controllerManager: {
      flags,
      controllers: ['resourceclaim-controller', 'device-taint-eviction-controller'],
    },
  });
  onTestFinished(() => cluster.stop());
  const source = ['--kubeconfig', cluster.kubeconfig];
  const until = (name, holds) =>
    waitFor(
      name,
      async () => holds(await cluster.api.get(`/api/v1/namespaces/default/pods/${name}`)) || undefined,
    );
  await cluster.create([
    node('a'),
    GPU_CLASS,
    slice('a', [{}, 'team=ml:NoSchedule']),
    claimTemplate(),
    pod('first', FROM_TEMPLATE),
  ]);
  await until('first', ({ spec }) => spec.nodeName);
  await cluster.create([pod('second', FROM_TEMPLATE)]);
  await until('second', ({ status }) => status.conditions?.[0]?.message?.includes('cannot allocate'));

  const [{ summary, fixes }] = (await askTaintmap('explain', 'second', ...source)).pods;
  expect(summary).toContain(
    'gpu-1 is tainted team=ml:NoSchedule, and the other one is held by default/first',
  );
  const env = {
    ...process.env,
    HOME: cluster.folder,
    PATH: `${binaryFolder()}${delimiter}${process.env.PATH}`,
  };
  const [template, recreation] = fixes[0].commands;
  await promisify(execFile)('sh', ['-c', `${template} && ${recreation}`], { cwd: cluster.folder, env });
  await until('second', ({ spec }) => spec.nodeName);

  const rule = taintRule('reset', { device: 'gpu-1' }, 'reset:NoExecute');
  const file = join(cluster.folder, 'rule.json');
  await writeFile(file, JSON.stringify({ ...rule, metadata: { name: 'reset' } }));
  const diff = await askTaintmap('diff', '-f', file, ...source, '--context', cluster.context);
  expect(diff).toMatchObject({ check: 'fail', evictions: [{ name: 'second', afterSeconds: 0 }] });
  await cluster.create([rule]);
  await until('second', ({ metadata }) => metadata.deletionTimestamp);
  expect(
    (await cluster.api.get('/api/v1/namespaces/default/pods/first')).metadata.deletionTimestamp,
  ).toBeUndefined();
}, 180_000);
