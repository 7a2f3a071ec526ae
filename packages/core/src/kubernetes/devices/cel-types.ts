import {
  celFunc,
  celMethod,
  CelScalar,
  isCelMap,
  type CelFunc,
  type CelInput,
  type CelValue,
} from '@bufbuild/cel';
import { compareText } from '../../base/compare.ts';
import { parseMillis } from '../../model/quantity.ts';

// Kubernetes' Quantity and Semver. Each is a map with one key, so that `==` compares them by value.

const { BOOL, DYN, INT, STRING } = CelScalar;
const SEMVER = /^(\d+)\.(\d+)\.(\d+)(?:-([\w.-]+))?$/;

function fromMillis(millis: bigint): CelInput {
  return new Map([['@quantity', millis]]);
}

export function quantity(text: string): CelInput {
  const millis = parseMillis(text);
  if (millis === undefined) throw new Error(`${text} is not a quantity`);
  return fromMillis(millis);
}

/** Build metadata takes no part in a comparison. */
export function semver(text: string): CelInput {
  return new Map([['@semver', text.split('+')[0] ?? '']]);
}

function millisOf(value: CelValue): bigint {
  const millis = isCelMap(value) ? value.get('@quantity') : undefined;
  if (typeof millis !== 'bigint') throw new Error('not a quantity');
  return millis;
}

function partsOf(value: CelValue): string[] {
  const text = isCelMap(value) ? value.get('@semver') : undefined;
  const [, major, minor = '', patch = '', label] = SEMVER.exec(typeof text === 'string' ? text : '') ?? [];
  if (major === undefined) throw new Error('not a semantic version');
  return [major, minor, patch, ...(label?.split('.') ?? [])];
}

/** Numbers come before words. */
function comparePart(a: string, b: string): number {
  const [isNumber, isOtherNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (isNumber && isOtherNumber) return Number(BigInt(a) - BigInt(b));
  return Number(isOtherNumber) - Number(isNumber) || compareText(a, b);
}

function compare(a: CelValue, b: CelValue): number {
  if (isCelMap(a) && a.has('@quantity')) return Math.sign(Number(millisOf(a) - millisOf(b)));
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  for (const [index, part] of ours.slice(0, theirs.length).entries()) {
    const order = comparePart(part, theirs[index] ?? '');
    if (order !== 0) return Math.sign(order);
  }
  // A release comes after its pre-releases, and among those the longer label is the later.
  const longer = Math.sign(ours.length - theirs.length);
  return ours.length === 3 || theirs.length === 3 ? -longer : longer;
}

export const KUBERNETES_FUNCTIONS: readonly CelFunc[] = [
  celFunc('quantity', [STRING], DYN, quantity),
  celFunc('semver', [STRING], DYN, semver),
  celFunc('isQuantity', [STRING], BOOL, (text) => parseMillis(text) !== undefined),
  celMethod('compareTo', DYN, [DYN], INT, function (other) {
    return BigInt(compare(this, other));
  }),
  celMethod('isGreaterThan', DYN, [DYN], BOOL, function (other) {
    return compare(this, other) > 0;
  }),
  celMethod('isLessThan', DYN, [DYN], BOOL, function (other) {
    return compare(this, other) < 0;
  }),
  celMethod('asInteger', DYN, [], INT, function () {
    if (millisOf(this) % 1000n !== 0n) throw new Error('not a whole number');
    return millisOf(this) / 1000n;
  }),
  ...(['add', 'sub'] as const).map((name) =>
    celMethod(name, DYN, [DYN], DYN, function (other) {
      const amount = typeof other === 'bigint' ? other * 1000n : millisOf(other);
      return fromMillis(millisOf(this) + (name === 'add' ? amount : -amount));
    }),
  ),
  ...['major', 'minor', 'patch'].map((name, index) =>
    celMethod(name, DYN, [], INT, function () {
      return BigInt(partsOf(this)[index] ?? 0);
    }),
  ),
];
