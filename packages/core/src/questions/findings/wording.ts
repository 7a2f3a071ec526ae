import { counted, formatSeconds } from '../../base/text/phrases.ts';
import { shownAmong, type Audience } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, compareRefs, type ObjectRef } from '../../model/object.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { isEffect } from '../../model/taints/validation.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import { namesFor } from '../../wording/names.ts';
import type { Hit } from './rule.ts';

/** The subject of a sentence, with the means to make its verb agree. */
export interface Subject {
  readonly text: string;
  readonly count: number;
  verb(one: string, many: string): string;
}

/** `Deployment shop/web`, or `3 nodes (a, b and c)`. */
export function subjectOf(objects: Iterable<ObjectRef>, noun: string, audience: Audience = 'all'): Subject {
  const unique = [...new Map([...new Set(objects)].map((each) => [refKey(each), each])).values()];
  const names = namesFor(audience, unique.toSorted(compareRefs), noun);
  const isHidden = unique.length > 0 && shownAmong(audience, unique).length === 0;
  const { length: count } = unique;
  const text = count === 1 ? `${unique[0]?.kind} ${names}` : `${counted(count, noun)} (${names})`;
  return {
    text: isHidden ? names : text,
    count,
    verb: (one, many) => (count === 1 ? one : many),
  };
}

/** The first object of each hit. */
export function culprits(hits: readonly Hit[], noun: string): Subject {
  return subjectOf(
    hits.flatMap(({ objects }) => objects[0] ?? []),
    noun,
  );
}

/** Seconds up to the view's "now". */
export function secondsSince(view: View, time: number | undefined): number | undefined {
  return time === undefined ? undefined : Math.max(0, (view.now - time) / 1000);
}

/** `for 2h`, `for 20m or more`, or that the age is unknown. Whole minutes, so that a live page does not tick. */
export function duration(hits: readonly { readonly seconds: number | undefined }[]): string {
  const minutes = new Set(
    hits.map(({ seconds }) => (seconds === undefined ? Infinity : Math.floor(seconds / 60))),
  );
  const least = [...minutes].reduce((a, b) => Math.min(a, b), Infinity);
  if (least === Infinity) return '(its age is unknown)';
  return `for ${formatSeconds(least * 60)}${minutes.size > 1 ? ' or more' : ''}`;
}

/** In YAML's flow form, ready to paste into a list. */
export function asYaml(entry: Toleration | Taint): string {
  const quoted = (text: unknown): string =>
    typeof text === 'string' && /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i.test(text)
      ? text
      : JSON.stringify(text);
  const fields = ['key', 'operator', 'value', 'effect', 'tolerationSeconds'].flatMap((field) => {
    const value = (entry as Readonly<Record<string, unknown>>)[field];
    return value === undefined ? [] : `${field}: ${quoted(value)}`;
  });
  return `{${fields.join(', ')}}`;
}

export function removal({ key, effect }: Taint): Change[] {
  return isEffect(effect) ? [{ type: 'remove', key, effect }] : [];
}

export function addition({ key, value, effect }: Taint): Change[] {
  return isEffect(effect) ? [{ type: 'add', taint: value ? { key, value, effect } : { key, effect } }] : [];
}
