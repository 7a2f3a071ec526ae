import { expect, test } from 'vitest';
import { answer, shared } from './question.ts';

function* count(steps, log) {
  for (let step = 0; step < steps; step++) {
    log.push(step);
    yield;
  }
  return 'done';
}

test('a shared question takes each step once, even where its first asker is dropped', () => {
  const log = [];
  const ask = shared(count(3, log));
  const [dropped, waiting] = [ask(), ask()];
  dropped.next();
  waiting.next();
  dropped.return();
  expect([answer(ask()), answer(waiting), answer(ask())]).toEqual(['done', 'done', 'done']);
  expect(log).toEqual([0, 1, 2]);
});

test('a shared question that fails, fails for all', () => {
  function* broken() {
    yield;
    throw new Error('broken');
  }
  const ask = shared(broken());
  expect(() => answer(ask())).toThrow('broken');
  expect(() => answer(ask())).toThrow('broken');
});

test('shared questions have one prototype, so that none leaves a hidden class that keeps its answer alive', () => {
  const [one, other] = [shared(count(1, [])), shared(count(1, []))];
  expect(Object.getPrototypeOf(one())).toBe(Object.getPrototypeOf(other()));
});
