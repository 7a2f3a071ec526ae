import type { Period } from '@taintmap/core/timeline';

/** A server says this often that it is still watching. */
export const HEARTBEAT_MS = 10_000;

/** The times between those that were watched. Another server's last heartbeat may be a little old. */
export function gapsBetween(watched: readonly Period[], now: number, isCut: boolean): Period[] {
  const gaps: Period[] = [];
  let reached: number | undefined;
  for (const { from, to } of watched.toSorted((a, b) => a.from - b.from)) {
    if (reached !== undefined && from > reached) gaps.push({ from: reached, to: from });
    reached = Math.max(reached ?? to, to);
  }
  if (reached !== undefined && now - reached > (isCut ? 0 : 2 * HEARTBEAT_MS))
    gaps.push({ from: reached, to: now });
  return gaps;
}

/** When this process has been watching. */
export class Watching {
  readonly #ended: Period[] = [];
  #current: Period | undefined;

  get periods(): Period[] {
    return this.#current ? [...this.#ended, this.#current] : [...this.#ended];
  }

  /** The start of the gap, during one. */
  get unseenSince(): number | undefined {
    return this.#current ? undefined : this.#ended.at(-1)?.to;
  }

  /** Gives the gap that has just ended, if one has. */
  note(isLive: boolean, now: number, lostAt = now): Period | undefined {
    const { unseenSince } = this;
    const current = this.#current;
    // The process itself may have stood still, as when a laptop sleeps.
    const hasSlept = current !== undefined && now - current.to > 3 * HEARTBEAT_MS;
    if (current && (!isLive || hasSlept)) {
      // On waking, a connection seems live until it is found to have died long before.
      const wasDead = lostAt < current.from && this.#ended.length > 0;
      if (!wasDead)
        this.#ended.push({ from: current.from, to: hasSlept ? current.to : Math.max(current.from, lostAt) });
      this.#current = undefined;
    } else if (isLive) this.#current = { from: current?.from ?? now, to: now };
    return isLive && unseenSince !== undefined ? { from: unseenSince, to: now } : undefined;
  }
}
