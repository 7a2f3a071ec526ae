import type { Response } from 'express';
import type { Send } from '../handler.ts';
import type { Log } from '../log.ts';
import { STALLED_MS } from './end-of.ts';
import { describeFailure } from './failure.ts';

/** Until the first event a failure is an ordinary response. After it, it is a last event named `error`. */
export async function streamEvents(
  response: Response,
  produce: (send: Send<unknown>) => Promise<void>,
  log: Log,
): Promise<void> {
  let drained: Promise<void> | undefined;
  const write = async (text: string): Promise<void> => {
    if (response.destroyed || response.writableEnded) return;
    if (!response.headersSent)
      response.set({ 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
    if (response.write(text)) return;
    drained ??= drain(response).then(() => (drained = undefined));
    await drained;
  };
  try {
    await produce((event) => write(`data: ${JSON.stringify(event)}\n\n`));
  } catch (error) {
    if (!response.headersSent) throw error;
    const { problem } = describeFailure(error, log);
    await write(`event: error\ndata: ${JSON.stringify({ error: problem })}\n\n`);
  }
  response.end();
}

/** A client that has stopped reading is dropped, so that nothing piles up behind it. */
function drain(response: Response): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => response.destroy(), STALLED_MS);
    const done = (): void => {
      clearTimeout(timer);
      response.off('drain', done).off('close', done);
      resolve();
    };
    response.on('drain', done).on('close', done);
  });
}
