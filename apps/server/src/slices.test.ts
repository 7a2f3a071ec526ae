import { expect, onTestFinished, test, vi } from 'vitest';
import { Slicer } from './slices.ts';

const never = new AbortController().signal;

function* work(steps, onStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    const until = performance.now() + 1;
    while (performance.now() < until);
    onStep();
    yield;
  }
  return steps;
}

test('a short question is answered while long ones go on', async () => {
  const slicer = new Slicer();
  const order = [];
  const ask = (steps) => slicer.run(work(steps), never).then((answer) => order.push(answer));
  const long = [ask(400), ask(400)];
  await new Promise((resolve) => setTimeout(resolve, 20));
  await Promise.all([...long, ask(10)]);
  expect(order).toEqual([10, 400, 400]);
});

test.each([
  ['a second short question waits for the first', 16, 16, 'first'],
  ['a very short one does not', 16, 4, 'second'],
  ['nor does a short one wait for the end of a long one', 60, 16, 'second'],
])('%s', async (_, firstMs, secondMs, winner) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  function* taking(name, ms) {
    for (let step = 0; step < ms; step++) yield void now++;
    return { name, now };
  }
  const slicer = new Slicer();
  const answers = [taking('first', firstMs), taking('second', secondMs)].map((it) => slicer.run(it, never));
  const earliest = await Promise.race(answers);
  await Promise.all(answers);
  expect(earliest.name).toBe(winner);
  expect(earliest.now).toBeLessThan(firstMs + secondMs - 6);
});

test('a question takes no further step once its client has left', async () => {
  const client = new AbortController();
  let steps = 0;
  const answer = new Slicer().run(
    work(Infinity, () => steps++),
    client.signal,
  );
  const before = steps;
  client.abort();
  await expect(answer).rejects.toMatchObject({ name: 'AbortError' });
  expect(steps).toBe(before);
});

test('a question that throws fails alone', async () => {
  const slicer = new Slicer();
  function* broken() {
    yield* work(10);
    throw new Error('broken');
  }
  const results = await Promise.allSettled([slicer.run(broken(), never), slicer.run(work(30), never)]);
  expect(results).toMatchObject([{ reason: { message: 'broken' } }, { value: 30 }]);
});

test('a question that nobody waits for takes no step while another runs, and ends afterwards', async () => {
  const slicer = new Slicer();
  const order = [];
  const steps = (name, count) => work(count, () => order.push(name));
  await Promise.all([slicer.run(steps('asked', 20), never), slicer.runWhenQuiet(steps('spare', 2), never)]);
  expect(order.slice(19)).toEqual(['asked', 'spare', 'spare']);
});
