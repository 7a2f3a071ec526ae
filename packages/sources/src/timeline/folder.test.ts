import {
  appendFileSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TimelineFolder } from './folder.ts';
import { CAPS, LONGEST_KEPT_MS, withinLimits } from './limits.ts';
import { Watching } from './periods.ts';

const write = (actor, after = 'a:NoSchedule') => ({
  type: 'write',
  time: Date.now(),
  actor,
  node: 'a',
  uid: 'u',
  before: '',
  after,
});

function open() {
  const root = mkdtempSync(join(tmpdir(), 'taintmap-timeline-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = new TimelineFolder(root, 'https://cluster.example/../..');
  return { folder, files: () => readdirSync(folder.path).map((name) => join(folder.path, name)) };
}

test('version 1 opens', async () => {
  const { records, checkpoint, watched, damage } = await new TimelineFolder(
    join(import.meta.dirname, 'samples'),
    'version-1',
  ).read();
  expect(damage).toEqual([]);
  expect(records).toMatchObject([
    { manager: 'kubectl-taint', after: 'maint=true:NoExecute' },
    { name: 'web-1' },
    { type: 'recovery' },
  ]);
  expect(checkpoint.nodes[0].arrivals['maint=true:NoExecute'].isByHand).toBe(true);
  expect(watched).toHaveLength(1);
});

test('a line that a crash cut off is ignored, and other damage or a later version is reported and left', async () => {
  const { folder, files } = open();
  await folder.append([write('person')]);
  const [file] = files();
  appendFileSync(file, '{"type":"wri');
  expect(await folder.read()).toMatchObject({ records: [{ node: 'a' }], damage: [] });
  appendFileSync(file, '\n');
  writeFileSync(join(folder.path, '9.person.jsonl'), '{"taintmap":"timeline","version":2}\n{}\n');
  expect(await folder.read()).toMatchObject({
    records: [{ node: 'a' }],
    damage: [expect.stringContaining('1 of its lines'), expect.stringContaining('needs a newer taintmap')],
  });
});

test("churn is capped, on disk and in memory, and never pushes out a person's change", async () => {
  const { folder, files } = open();
  await folder.append([write('person')]);
  const large = write('routine', 'x'.repeat(2 ** 20));
  for (let size = 0; size < CAPS.routine.bytes * 1.2; size += 2 ** 20) await folder.append([large]);
  expect(files().reduce((sum, file) => sum + statSync(file).size, 0)).toBeLessThan(CAPS.routine.bytes);
  expect((await folder.read()).records[0].actor).toBe('person');
  const kept = withinLimits(
    [write('person'), ...Array(CAPS.routine.records + 9).fill(write('routine'))],
    Date.now(),
  );
  expect([kept[0].actor, kept.length]).toEqual(['person', CAPS.routine.records + 1]);
});

test('what is too old is removed', async () => {
  const { folder, files } = open();
  await folder.append([write('person')]);
  const old = new Date(Date.now() - LONGEST_KEPT_MS - 1000);
  utimesSync(files()[0], old, old);
  await folder.prune();
  expect(files()).toEqual([]);
});

test('a gap reaches back through a sleep to when the cluster was last heard', () => {
  const watching = new Watching();
  for (const time of [0, 2000, 900_000, 900_001]) watching.note(true, time);
  watching.note(false, 905_000, 1500);
  expect(watching.note(true, 906_000)).toEqual({ from: 2000, to: 906_000 });
});
