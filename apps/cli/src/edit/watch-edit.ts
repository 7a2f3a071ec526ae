import { setTimeout as sleep } from 'node:timers/promises';
import { counted } from '@taintmap/core';
import type { Impact } from '@taintmap/core/impact';
import type { Source } from '@taintmap/sources';
import { sinceEdit } from '@taintmap/sources/apply';
import { historyOf } from '@taintmap/sources/history';
import { note, warn } from '../terminal/output.ts';

/** The node controller looks at each node every five seconds. A script is kept waiting for less. */
const LONGEST_MS = process.stderr.isTTY ? 6000 : 1500;
const POLL_MS = 200;

/** Watches until what the preview expects at once has happened, and says what did. */
export async function watchEdit(source: Source, impact: Impact, id: string): Promise<void> {
  const entry = await historyOf(source).get(id, impact.plan.cluster);
  const expectsReversal = impact.warnings.some(({ code }) => code === 'will-be-reverted');
  const timed = impact.evictions.filter(({ afterSeconds }) => afterSeconds > 0).length;
  const deadline = performance.now() + LONGEST_MS;
  for (;;) {
    await sleep(POLL_MS);
    const { reverted, evictions } = await sinceEdit(source, entry);
    const isSettled = evictions.waiting <= timed && (reverted.total > 0 || !expectsReversal);
    if (!isSettled && performance.now() < deadline) continue;
    for (const { node, message } of reverted.items) warn(`On ${node}, ${message}`);
    const { gone, terminating, pods } = evictions;
    if (pods.total > 0) note(`Evicted so far: ${gone + terminating} of ${counted(pods.total, 'pod')}.`);
    return;
  }
}
