import type { SearchParams } from '../../state/location.ts';

export interface Period {
  readonly from: number;
  readonly to: number;
}

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** In seconds, by their names in the address. */
export const LENGTHS = {
  '15m': 15 * MINUTE,
  '1h': HOUR,
  '6h': 6 * HOUR,
  '24h': DAY,
  '7d': 7 * DAY,
  '30d': 30 * DAY,
} as const;

export type Length = keyof typeof LENGTHS;

export const LENGTH_NAMES = Object.keys(LENGTHS) as Length[];

/** A fixed period where one was dragged, and else the last so long. */
export function periodOf({ from = '', to = '', last }: SearchParams): Period | Length {
  if (/^\d{1,14} \d{1,14}$/.test(`${from} ${to}`)) return { from: Number(from), to: Number(to) };
  return LENGTH_NAMES.find((name) => name === last) ?? '1h';
}

export function paramsOf(period: Period | Length): SearchParams {
  const cleared = { from: undefined, to: undefined, last: undefined, page: undefined };
  return typeof period === 'string'
    ? { ...cleared, last: period }
    : { ...cleared, from: String(Math.floor(period.from)), to: String(Math.ceil(period.to)) };
}

/** The shortest period that reaches back this far. */
export function reaching(time: number, now: number): Period | Length {
  return (
    LENGTH_NAMES.find((name) => now - LENGTHS[name] * 1000 < time) ?? { from: time - HOUR * 1000, to: now }
  );
}

/** As a percentage of the axis. */
export function placeOf({ from, to }: Period, time: number): number {
  return Math.min(100, Math.max(0, (100 * (time - from)) / (to - from)));
}

export function spanOf(
  axis: Period,
  { from, to }: Period,
): { readonly left: string; readonly width: string } {
  return { left: `${placeOf(axis, from)}%`, width: `${placeOf(axis, to) - placeOf(axis, from)}%` };
}

const STEPS = [
  1,
  5,
  15,
  30,
  ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 3, 6, 12].map((n) => n * HOUR),
  ...[1, 2, 5].map((n) => n * DAY),
];
const MOST_TICKS = 8;

/** Round times of the reader's own day. */
export function ticksOf({ from, to }: Period): { readonly time: number; readonly label: string }[] {
  const least = (to - from) / 1000 / MOST_TICKS;
  const step = (STEPS.find((seconds) => seconds >= least) ?? Math.ceil(least / DAY) * DAY) * 1000;
  const zone = new Date(from).getTimezoneOffset() * MINUTE * 1000;
  const first = Math.ceil((from - zone) / step) * step + zone;
  return Array.from({ length: Math.max(0, Math.ceil((to - first) / step)) }, (_, index) => {
    const date = new Date(first + index * step);
    const isDay = step >= DAY * 1000 || date.getHours() + date.getMinutes() + date.getSeconds() === 0;
    const label = isDay
      ? date.toLocaleDateString(undefined, { month: 'short', day: 'numeric' })
      : date.toLocaleTimeString(undefined, {
          timeStyle: step < MINUTE * 1000 ? 'medium' : 'short',
          hourCycle: 'h23',
        });
    return { time: date.getTime(), label };
  });
}
