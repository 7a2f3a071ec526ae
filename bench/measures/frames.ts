import type { Page } from '@playwright/test';
import type { Shape } from '../cluster/nodes.ts';
import type { Figure } from '../figure.ts';
import { percentile, repeated, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';

const FRAMES = 600;
const FRAMES_BETWEEN_JUMPS = 100;
const VIEW = "document.querySelector('[data-matrix]')";
const NEXT_FRAME = 'new Promise(requestAnimationFrame)';

interface Frame {
  readonly scriptMs: number;
  readonly heapMiB: number;
}

/** All script that Chromium ran between two frames: painting, the DOM mirror, and reading the answers. */
async function framesOf(page: Page, moveAt: (frame: number) => string): Promise<Frame[]> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const read = async (): Promise<Map<string, number>> =>
    new Map((await session.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]));
  let before = await read();
  return repeated(FRAMES, async (frame) => {
    await session.send('Runtime.evaluate', {
      expression: `${moveAt(frame)}; ${NEXT_FRAME}`,
      awaitPromise: true,
    });
    const after = await read();
    const scriptMs = 1000 * ((after.get('ScriptDuration') ?? NaN) - (before.get('ScriptDuration') ?? NaN));
    before = after;
    return { scriptMs, heapMiB: (after.get('JSHeapUsedSize') ?? NaN) / 2 ** 20 };
  });
}

function scroll(frame: number): string {
  const share = frame / FRAMES;
  return frame % FRAMES_BETWEEN_JUMPS === 0
    ? `${VIEW}.scrollTo(${VIEW}.scrollWidth * ${share}, ${VIEW}.scrollHeight * ${share})`
    : `${VIEW}.scrollBy(24, 60)`;
}

/** Four steps in and four out, over and over, with pauses in which a finer picture comes. */
function zoom(frame: number): string {
  if (frame % 75 >= 50) return '';
  const deltaY = Math.floor(frame / 75) % 2 === 0 ? -10 : 10;
  return `${VIEW}.dispatchEvent(new WheelEvent('wheel', { deltaY: ${deltaY}, clientX: 900, clientY: 500 }))`;
}

function scriptTime(frames: readonly Frame[]): number {
  return percentile(
    frames.map((frame) => frame.scriptMs),
    0.95,
  );
}

/** The page must show the opened matrix. */
export async function* measureFrames(page: Page, shape: Shape): AsyncGenerator<Figure> {
  const { frameMs, heapMiB, mapMs } = targetsFor(shape);
  const scrolled = await framesOf(page, scroll);
  yield {
    name: 'Script time a frame, 95th percentile',
    value: scriptTime(scrolled),
    unit: 'ms',
    atMost: frameMs,
  };
  const painted = await timed(async () => {
    await page.keyboard.press('0');
    await page.waitForFunction(`${VIEW}?.matches('canvas[aria-busy=false]')`);
    await page.evaluate(NEXT_FRAME);
  });
  yield { name: 'The map of the whole cluster is painted', value: painted, unit: 'ms', atMost: mapMs };
  const zoomed = await framesOf(page, zoom);
  yield {
    name: 'Script time a frame of the map, 95th percentile',
    value: scriptTime(zoomed),
    unit: 'ms',
    atMost: frameMs,
  };
  const heap = Math.max(...[...scrolled, ...zoomed].map((frame) => frame.heapMiB));
  yield { name: 'Peak browser heap', value: heap, unit: 'MiB', atMost: heapMiB };
}
