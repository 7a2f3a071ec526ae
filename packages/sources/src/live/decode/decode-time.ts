import type { Cursor } from './wire.ts';

const DAY = 86_400;
const MOST_DAYS = 4096;
const TWO_DIGITS = Array.from({ length: 60 }, (_, value) => String(value).padStart(2, '0'));

/** Formatting a Date costs as much as the rest of a replica, and a cluster's times fall on few days. */
const dates = new Map<number, string | undefined>();

function dateOf(day: number): string | undefined {
  if (dates.size === MOST_DAYS) dates.clear();
  if (!dates.has(day)) dates.set(day, (new Date(day * DAY * 1000).toJSON() as string | null)?.slice(0, 11));
  return dates.get(day);
}

/** As JSON has it. Go's zero time is an empty message, and null in JSON. */
export function decodeTime(cursor: Cursor, hasMicros: boolean): string | undefined {
  const { start, end } = cursor;
  if (start === end) return undefined;
  const seconds = cursor.find(1, start, end) ? cursor.integer() : 0;
  const day = Math.floor(seconds / DAY);
  const date = dateOf(day);
  if (date === undefined) return undefined;
  const rest = seconds - day * DAY;
  const clock = `${TWO_DIGITS[Math.floor(rest / 3600)]}:${TWO_DIGITS[Math.floor(rest / 60) % 60]}:${TWO_DIGITS[rest % 60]}`;
  const nanos = hasMicros && cursor.find(2, start, end) ? cursor.integer() : 0;
  const fraction = hasMicros ? `.${String(Math.floor(nanos / 1000)).padStart(6, '0')}` : '';
  // Joined, since adding strings would leave a rope in every record that keeps one.
  return [date, clock, fraction, 'Z'].join('');
}
