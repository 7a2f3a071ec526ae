import { expect, onTestFinished, test, vi } from 'vitest';
import { ReviewPace } from './review-pace.ts';

test("a scan's reviews are spread out, and one that a request waits for starts at once", async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const pace = new ReviewPace();
  const starts = Promise.all(
    ['rest', 'rest', 'search', 'asked'].map((urgency) => pace.run(urgency, async () => Date.now())),
  );
  await vi.advanceTimersByTimeAsync(100);
  expect(await starts).toEqual([0, 40, 20, 0]);
});
