import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node, planOf, viewOf } from '@taintmap/core/testing';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { historyFolder } from './folder-store.ts';
import { openHistory, retryOf, undoOf } from './index.ts';

const ID = '20260101-120000-3fa1c2d4';
const SAMPLES = join(import.meta.dirname, 'samples');
const SAMPLE = readFileSync(join(SAMPLES, `${ID}.jsonl`), 'utf8');

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'taintmap-history-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function listWith(text) {
  writeFileSync(join(folder, `${ID}.jsonl`), text);
  return openHistory(folder).list();
}

describe('the committed sample of version 1', () => {
  const sample = () => openHistory(SAMPLES).get(ID, '0b6f3c1e');

  it('reads as a partial edit, whose retry leaves out the node that is gone', async () => {
    const entry = await sample();
    expect(entry).toMatchObject({
      state: 'partial',
      intent: { context: 'prod', user: 'kubernetes-admin', reason: 'Reserve for the database' },
      nodes: [{ status: 'changed' }, { status: 'gone' }, { status: 'not-tried' }],
    });
    expect(retryOf(entry).plan.edits).toMatchObject([{ nodes: [{ name: 'c' }] }]);
  });

  it('can be undone, with a word about deleted pods and about a value that someone has set since', async () => {
    const { plan, notes } = undoOf(
      viewOf([node('a', { taints: ['dedicated=cache:NoExecute'] })]),
      await sample(),
    );
    expect(plan.edits).toEqual([
      {
        nodes: [{ name: 'a', uid: 'uid-a' }],
        changes: [
          { type: 'remove', key: 'dedicated', effect: 'NoExecute', ifValue: 'db' },
          {
            type: 'add',
            taint: { key: 'old', effect: 'NoExecute', timeAdded: '2025-06-01T00:00:00Z' },
            ifValue: null,
          },
          { type: 'uncordon' },
        ],
      },
    ]);
    expect(notes).toEqual([
      expect.stringContaining('do not come back'),
      expect.stringContaining('another value on a'),
    ]);
  });

  it('is refused to another cluster', async () => {
    await expect(openHistory(SAMPLES).get(ID, 'other')).rejects.toThrow('made to another cluster');
    expect((await openHistory(SAMPLES).list('other')).entries).toEqual([]);
  });

  it('reads as interrupted wherever a crash cuts it off, and a write that was sent stays in doubt', async () => {
    const [intent, write, result] = SAMPLE.split('\n').map((line) => line.length + 1);
    for (let length = intent; length < SAMPLE.length; length += 7) {
      const { entries, damaged } = await listWith(SAMPLE.slice(0, length));
      const sent = length < intent + write + result ? 'unknown' : 'changed';
      expect([damaged, entries[0].state]).toEqual([[], 'interrupted']);
      expect(entries[0].nodes[0].status).toBe(length < intent + write ? 'not-tried' : sent);
    }
  });
});

describe('a damaged entry', () => {
  it.each([
    ['', 'line 1 is not valid JSON'],
    [SAMPLE.replace('"write"', '"wri\0\0'), 'line 2 is not valid JSON'],
    [SAMPLE.replace('"changed"', '"done"'), 'line 3 is not a history record'],
    [SAMPLE.replace('"version":1', '"version":2'), 'needs a newer taintmap'],
    [SAMPLE.replace(ID, 'other'), 'not the start of this entry'],
  ])('is reported, skipped and left as it is (case %#)', async (text, message) => {
    const history = openHistory(folder);
    await listWith(text);
    const journal = await history.begin({ context: 'c', user: 'u', reason: '', plan: planOf() });
    await journal.close();
    expect(await history.list()).toMatchObject({
      entries: [{ intent: { id: journal.id } }],
      damaged: [{ message: expect.stringContaining(message) }],
    });
    expect(readFileSync(join(folder, `${ID}.jsonl`), 'utf8')).toBe(text);
  });
});

describe('the state of an edit', () => {
  it('is running while it is written, in a file that only its owner can read, and cannot be undone then', async () => {
    const history = openHistory(folder);
    const journal = await history.begin({
      context: 'c',
      user: 'u',
      reason: '',
      plan: planOf(['a', 'cordon']),
    });
    const entry = await history.get(journal.id, 'test');
    expect(() => undoOf(viewOf([]), entry)).toThrow('still being applied');
    expect(statSync(join(folder, `${journal.id}.jsonl`)).mode & 0o777).toBe(0o600);
    await journal.close();
    expect((await history.get(journal.id, 'test')).state).toBe('interrupted');
  });
});

it('lives under XDG_STATE_HOME, unless that is a relative path', () => {
  expect(historyFolder({ XDG_STATE_HOME: '/state' })).toBe('/state/taintmap/history');
  expect(historyFolder({ XDG_STATE_HOME: 'state' })).toMatch(/\.local\/state\/taintmap\/history$/);
});
