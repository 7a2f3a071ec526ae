/** `1,234`. The first call of `toLocaleString` takes longer than a whole explanation. */
export function formatCount(count: number): string {
  return count < 1000 ? String(count) : String(count).replaceAll(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 node`, `3 nodes`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** `a`, `a and b`, `a, b, c and 4 more`. */
export function listed(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** The largest unit and the next: `45s`, `5m`, `1h30m`, `3d`. */
export function formatSeconds(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  const index = UNITS.findIndex(([, size]) => whole >= size);
  const [unit, size] = UNITS[index] ?? ['s', 1];
  const [nextUnit, nextSize] = UNITS[index + 1] ?? ['s', 1];
  const rest = Math.floor((whole % size) / nextSize);
  return `${Math.floor(whole / size)}${unit}${rest > 0 ? `${rest}${nextUnit}` : ''}`;
}

/** The heading of the scheduler's own message. */
export function saidWhen(ageSeconds: number | undefined): string {
  return `The scheduler said${ageSeconds === undefined ? '' : `, ${formatSeconds(ageSeconds)} ago`}`;
}
