import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Queue } from './queue.ts';

const never = new AbortController().signal;
const endless = () => new Promise(() => {});

test('an answer is let go of while others still wait', async () => {
  setFlagsFromString('--expose-gc');
  const queue = new Queue();
  const first = [1, 2, 3].map(() => queue.run(nextTurn, never));
  const answer = queue.run(async () => ({}), never).then((value) => new WeakRef(value));
  for (let count = 0; count < 6; count++) void queue.run(endless, never);
  const [kept] = await Promise.all([answer, ...first]);
  await nextTurn();
  runInNewContext('gc')();
  expect(kept.deref()).toBeUndefined();
});

test('someone who leaves while waiting makes room for another', async () => {
  const queue = new Queue();
  const client = new AbortController();
  for (let count = 0; count < 22; count++) void queue.run(endless, new AbortController().signal);
  const leaving = queue.run(endless, client.signal);
  await expect(queue.run(endless, never)).rejects.toMatchObject({ code: 'busy' });
  client.abort();
  await expect(leaving).rejects.toMatchObject({ name: 'AbortError' });
  expect(await Promise.race([queue.run(endless, never), nextTurn('waiting')])).toBe('waiting');
});
