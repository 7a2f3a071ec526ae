import { dictionary } from './shapes/shape.ts';

/** Amounts by resource name: cpu in millicores, the rest in whole units. */
export type Resources = Readonly<Record<string, number>>;

/** Amounts as the API writes them, such as `500m` and `2Gi`. */
export type Quantities = Readonly<Record<string, string>>;

const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
const BINARY = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL: Readonly<Record<string, number>> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};

function divideUp(amount: bigint, by: bigint): bigint {
  return (amount + by - 1n) / by;
}

/** Exact thousandths, rounded up as the API server rounds a resource list. Undefined if it is no quantity. */
export function parseMillis(quantity: string): bigint | undefined {
  const match = QUANTITY.exec(quantity.trim());
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary, decimal, exponent] = match;
  if (whole + fraction === '') return undefined;
  const digits = BigInt(whole + fraction) << BigInt(binary ? 10 * (BINARY.indexOf(binary) + 1) : 0);
  const power = 3 - fraction.length + (decimal ? (DECIMAL[decimal] ?? 0) : Number(exponent ?? 0));
  const millis = power >= 0 ? digits * 10n ** BigInt(power) : divideUp(digits, 10n ** BigInt(-power));
  return sign === '-' ? -millis : millis;
}

/** The scheduler's rounding: up, to millicores for cpu and to whole units for the rest. */
export function roundAmount(resource: string, millis: bigint): number {
  return Number(resource === 'cpu' ? millis : divideUp(millis, 1000n));
}

export function parseAmount(resource: string, quantity: string | undefined): number {
  return roundAmount(resource, parseMillis(quantity ?? '0') ?? 0n);
}

export function parseResources(quantities: Quantities): Resources {
  const resources = dictionary<number>();
  for (const [name, quantity] of Object.entries(quantities)) resources[name] = parseAmount(name, quantity);
  return resources;
}

function isBytes(resource: string): boolean {
  return /^(memory|(ephemeral-)?storage|hugepages-.*)$/.test(resource);
}

/** An exact quantity that the API accepts. */
export function toQuantity(resource: string, amount: number): string {
  if (resource === 'cpu') return amount % 1000 === 0 ? String(amount / 1000) : `${amount}m`;
  if (!isBytes(resource) || amount === 0) return String(amount);
  const unit = BINARY.findLastIndex((_, index) => amount % 1024 ** (index + 1) === 0);
  return unit < 0 ? String(amount) : `${amount / 1024 ** (unit + 1)}${BINARY[unit]}`;
}

/** A short form for sentences, such as `1.5Gi`. Sizes are rounded. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === 'cpu') return amount < 1000 ? toQuantity(resource, amount) : String(amount / 1000);
  const unit = isBytes(resource) ? BINARY.findLastIndex((_, index) => amount >= 1024 ** (index + 1)) : -1;
  return unit < 0 ? String(amount) : `${Number((amount / 1024 ** (unit + 1)).toFixed(1))}${BINARY[unit]}`;
}

/** A name outside kubernetes.io with a domain prefix, such as `nvidia.com/gpu`. */
export function isExtendedResource(resource: string): boolean {
  return resource.includes('/') && !resource.includes('kubernetes.io/') && !resource.startsWith('requests.');
}
