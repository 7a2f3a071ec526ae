import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import { viewOf } from '@taintmap/core/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fixedSource } from '../testing/fixed-source.ts';
import { Attempts } from './attempts.ts';
import { kubernetesMethod } from './kubernetes.ts';
import { People } from './people.ts';

const request = new IncomingMessage(new Socket());
request.headers.authorization = 'Bearer secret';
const person = { username: 'team', groups: [] };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Signed in 25 seconds ago. Each later review gives what `again` does. */
async function signedIn(again) {
  const whoHolds = vi.fn(again).mockResolvedValueOnce(person);
  const people = new People(fixedSource(viewOf([])), { whoHolds }, () => {}, new AbortController().signal);
  const { identify } = kubernetesMethod(people, new Attempts());
  await identify(request);
  await vi.advanceTimersByTimeAsync(25_000);
  return { whoHolds, identify: () => identify(request) };
}

test('no request waits for the next review of a token that is in use', async () => {
  const { whoHolds, identify } = await signedIn(
    () => new Promise((resolve) => setTimeout(resolve, 1000, person)),
  );
  expect([await identify(), await identify()]).toEqual([person, person]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(await identify()).toEqual(person);
  expect(whoHolds).toHaveBeenCalledTimes(2);
});

test('a token that an early review refuses is refused from then on', async () => {
  const { identify } = await signedIn(async () => undefined);
  await identify();
  await vi.advanceTimersByTimeAsync(1);
  await expect(identify()).rejects.toMatchObject({ status: 401 });
});

test('a token whose early review fails is believed for no longer than 30 seconds', async () => {
  const { identify } = await signedIn(() => Promise.reject(new Error('no answer')));
  expect(await identify()).toEqual(person);
  await vi.advanceTimersByTimeAsync(5000);
  await expect(identify()).rejects.toMatchObject({ problem: { code: 'review-failed' } });
});
