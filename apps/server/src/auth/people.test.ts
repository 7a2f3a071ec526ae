import { clusterOf, pod } from '@taintmap/core/testing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fixedSource } from '../testing/fixed-source.ts';
import { People } from './people.ts';

const NAMESPACES = Array.from({ length: 1000 }, (_, index) => `team-${index}`);
const source = fixedSource(
  clusterOf(NAMESPACES.map((namespace) => pod('app', { namespace, node: 'a' }))).view(),
);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);
const shown = ({ namespaces }) => (namespaces instanceof Set ? [...namespaces].toSorted() : namespaces);

/** The cluster answers in 5 to 40 ms, from `grants`: each user's namespaces, with '' for the whole cluster. */
function setUp() {
  const state = { grants: new Map(), arrivals: [], isBroken: false };
  const wait = () => new Promise((resolve) => setTimeout(resolve, 3 + ((state.arrivals.length * 7) % 18)));
  const mayListPods = async ({ username }, namespace = '') => {
    await wait();
    state.arrivals.push(Date.now());
    await wait();
    if (state.isBroken) throw new Error('no answer');
    return state.grants.get(username).some((name) => name === namespace || name === '');
  };
  const people = new People(source, { mayListPods }, () => {}, new AbortController().signal);
  /** With a stream open, until `leave`. */
  state.arrive = (username, grants, groups = []) => {
    state.grants.set(username, grants);
    const rights = people.rightsOf({ username, groups });
    const changes = [];
    const leave = rights.subscribe((change) => changes.push(change));
    void rights.settle([], 0);
    return Object.assign(rights, { changes, leave });
  };
  return state;
}

test('fifty people on a thousand namespaces are served within fifty reviews in any second', async () => {
  const { arrive, arrivals, grants } = setUp();
  const guessable = NAMESPACES.slice(-40).map((name, index) =>
    index % 2
      ? arrive(`system:serviceaccount:${name}:ci`, [name])
      : arrive('x'.repeat(index + 1), [name], [`oidc:${name}-devs`]),
  );
  const others = 'abcdefghij'.split('').map((letter) => arrive(letter, ['team-900']));
  await pass(5);
  expect(guessable.map(shown)).toEqual(NAMESPACES.slice(-40).map((name) => [name]));
  expect(others.map((rights) => [shown(rights), rights.isLooking])).toEqual(others.map(() => [[], true]));

  void others[0].settle(['team-900'], 0);
  await pass(0.3);
  expect(shown(others[0])).toEqual(['team-900']);

  grants.set('system:serviceaccount:team-999:ci', []);
  await pass(55);
  expect(guessable.filter(({ changes }) => changes.includes('lost'))).toEqual([guessable.at(-1)]);
  expect(arrivals.length).toBeGreaterThan(2400);
  expect(Math.min(...arrivals.slice(50).map((time, index) => time - arrivals[index]))).toBeGreaterThan(1000);
});

test('a scan finds what no name hints at, and then only the granted are checked again', async () => {
  const { arrive, arrivals } = setUp();
  const rights = arrive('a', ['team-3', 'team-997']);
  await pass(2);
  expect([shown(rights), rights.isLooking]).toEqual([['team-3'], true]);
  await pass(28);
  expect([shown(rights), rights.isLooking]).toEqual([['team-3', 'team-997'], false]);
  const [count, { namespaces }] = [arrivals.length, rights];
  await pass(100);
  expect(arrivals.length - count).toBe(2 * 3);
  expect(rights.namespaces).toBe(namespaces);
});

test('a colleague in the same groups is tried first where the other was granted', async () => {
  const { arrive } = setUp();
  await Promise.all([arrive('a', ['team-997'], ['crew']).settle(['team-997'], 1000), pass(2)]);
  const [granted, refused] = [arrive('b', ['team-997'], ['crew']), arrive('c', [], ['crew'])];
  await pass(2);
  expect([shown(granted), shown(refused)]).toEqual([['team-997'], []]);
});

test('a right that is given later is found without being named', async () => {
  const { arrive, grants } = setUp();
  const rights = arrive('a', []);
  await pass(30);
  expect(rights.isLooking).toBe(false);
  grants.set('a', ['team-5']);
  await pass(600);
  expect(shown(rights)).toEqual(['team-5']);
});

test('an administrator takes one review, and falls back to their own namespaces', async () => {
  const { arrive, arrivals, grants } = setUp();
  const rights = arrive('a', ['']);
  await pass(30);
  expect([shown(rights), arrivals.length]).toEqual(['all', 1]);
  grants.set('a', ['team-1']);
  await pass(30);
  expect(shown(rights)).toEqual(['team-1']);
  expect(rights.changes).toContain('lost');
});

test('while reviews fail nothing is shown, and a failure is not taken for a refusal', async () => {
  const state = setUp();
  const rights = state.arrive('a', ['team-1', 'team-130', 'team-135']);
  await pass(2);
  state.isBroken = true;
  await pass(10);
  expect([shown(rights), rights.hasFailed, rights.changes.at(-1)]).toEqual([undefined, true, 'lost']);
  state.isBroken = false;
  await pass(30);
  expect(shown(rights)).toEqual(['team-1', 'team-130', 'team-135']);
});

test('nothing is spent on someone who has left, and their old rights do not count when they return', async () => {
  const { arrive, arrivals, grants } = setUp();
  const rights = arrive('a', ['team-1', 'team-2']);
  await pass(30);
  rights.leave();
  await pass(70);
  const count = arrivals.length;
  grants.set('a', ['team-2']);
  await pass(300);
  expect([arrivals.length, shown(rights)]).toEqual([count, undefined]);
  const [seen] = await Promise.all([rights.settle([], 5000).then(() => shown(rights)), pass(1)]);
  expect(seen).toEqual(['team-2']);
});
