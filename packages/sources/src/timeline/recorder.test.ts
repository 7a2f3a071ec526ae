import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openDemo } from '../demo/index.ts';
import { TimelineFolder } from './folder.ts';
import { Recorder } from './recorder.ts';

test('what was recorded while the folder could not be written is stored once it can be', async () => {
  const state = mkdtempSync(join(tmpdir(), 'taintmap-recorder-'));
  vi.stubEnv('XDG_STATE_HOME', state);
  const demo = openDemo();
  onTestFinished(async () => {
    await demo.close();
    vi.unstubAllEnvs();
    rmSync(state, { recursive: true });
  });
  const obstacle = join(state, 'taintmap');
  writeFileSync(obstacle, '');
  const source = { ...demo, status: () => ({ ...demo.status(), type: 'live' }) };
  const recorder = new Recorder(source, demo.changing.cluster);
  await recorder.read();

  const node = await demo.writer.read('gpu-01');
  const taints = [...node.taints, { key: 'maint', effect: 'NoSchedule' }];
  await demo.writer.write(node, { taints, unschedulable: false }, { dryRun: false });
  expect((await recorder.read()).basis.storage).toBe('memory');
  rmSync(obstacle);
  await recorder.close();

  const folder = new TimelineFolder(join(obstacle, 'timeline'), (await demo.writer.identity()).id);
  const { records, checkpoint } = await folder.read();
  expect(checkpoint.nodes.find(({ name }) => name === 'gpu-01').state).toContain('maint');
  expect(records.filter(({ after }) => after?.includes('maint:'))).toMatchObject([{ node: 'gpu-01' }]);
});
