/**
 * A shape lists the fields of a Kubernetes object that taintmap keeps. Reading JSON through one drops every
 * other field, and any value of the wrong type. The protobuf field numbers let a decoder skip the same fields.
 */
export type Shape<T = unknown> = ShapeLayout & { readonly read: (value: unknown) => T | undefined };

export type ShapeLayout =
  | {
      readonly type:
        'text' | 'integer' | 'flag' | 'time' | 'microTime' | 'quantity' | 'intOrText' | 'fieldSet';
    }
  | { readonly type: 'list'; readonly of: Shape }
  | { readonly type: 'map'; readonly of: Shape; readonly keep: ((key: string) => boolean) | undefined }
  | { readonly type: 'message'; readonly fields: Fields };

/** A field's protobuf number, or two where Go embeds a struct that JSON inlines. 0: the kind is JSON only. */
export type FieldNumber = number | readonly [outer: number, inner: number];
export type Fields = Readonly<Record<string, readonly [FieldNumber, Shape]>>;

export type Read<S> = S extends { readonly read: (value: unknown) => infer T }
  ? Exclude<T, undefined>
  : never;
export type Message<F extends Fields> = { readonly [K in keyof F]?: Read<F[K][1]> };

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const NO_MEMBERS: object = Object.freeze(Object.create(null) as object);

/** `constructor` is a valid label key, so maps of the cluster's keys inherit nothing. */
export function dictionary<T>(...sources: (Readonly<Record<string, T>> | undefined)[]): Record<string, T> {
  return Object.assign(Object.create(NO_MEMBERS), ...sources) as Record<string, T>;
}

// Protobuf writes zero values that JSON omits. Reading them as absent makes the two encodings agree.
const readText = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

export const text: Shape<string> = { type: 'text', read: readText };
/** For list items, map values and pointer fields, where the empty string is a value. */
export const textOrEmpty: Shape<string> = {
  type: 'text',
  read: (value) => (typeof value === 'string' ? value : undefined),
};
/** For pointer fields, where zero is a value. */
export const integer: Shape<number> = {
  type: 'integer',
  read: (value) => (typeof value === 'number' && Number.isInteger(value) ? value : undefined),
};
export const nonZero: Shape<number> = { type: 'integer', read: (value) => integer.read(value) || undefined };
export const flag: Shape<true> = { type: 'flag', read: (value) => (value === true ? true : undefined) };
/** For pointer fields, where false is a value. */
export const truth: Shape<boolean> = {
  type: 'flag',
  read: (value) => (typeof value === 'boolean' ? value : undefined),
};
/** RFC 3339 text, as the API writes it. */
export const time: Shape<string> = { type: 'time', read: readText };
export const microTime: Shape<string> = { type: 'microTime', read: readText };
export const quantity: Shape<string> = {
  type: 'quantity',
  read: (value) => (typeof value === 'number' ? String(value) : readText(value)),
};
export const intOrText: Shape<number | string> = {
  type: 'intOrText',
  read: (value) => integer.read(value) ?? readText(value),
};

/** An item that cannot be read is left out. An empty list reads as absent. */
export function list<T>(of: Shape<T>): Shape<readonly T[]> {
  const read = (value: unknown): T[] | undefined => {
    if (!Array.isArray(value)) return undefined;
    const items: T[] = [];
    for (const raw of value) {
      const item = of.read(raw);
      if (item !== undefined) items.push(item);
    }
    return items.length > 0 ? items : undefined;
  };
  return { type: 'list', of, read };
}

/** Keys are sorted, so that equal maps serialise alike. An empty map reads as absent. */
export function map<T>(of: Shape<T>, keep?: (key: string) => boolean): Shape<Readonly<Record<string, T>>> {
  const read = (value: unknown): Record<string, T> | undefined => {
    if (!isObject(value)) return undefined;
    let entries: Record<string, T> | undefined;
    for (const key of Object.keys(value).toSorted()) {
      const item = keep && !keep(key) ? undefined : of.read(value[key]);
      if (item !== undefined) (entries ??= dictionary<T>())[key] = item;
    }
    return entries;
  };
  return { type: 'map', of, keep, read };
}

export function message<const F extends Fields>(fields: F): Shape<Message<F>> {
  const members = Object.entries(fields).map(([name, [, shape]]) => ({ name, shape }));
  const read = (value: unknown): Message<F> | undefined => {
    if (!isObject(value)) return undefined;
    const kept: Record<string, unknown> = {};
    for (const { name, shape } of members) {
      const raw = value[name];
      const item = raw === undefined ? undefined : shape.read(raw);
      if (item !== undefined) kept[name] = item;
    }
    return kept as Message<F>;
  };
  return { type: 'message', fields, read };
}

/** The same layout, with a last step that fills in defaults or drops the value. */
export function refine<T, U>(shape: Shape<T>, step: (value: T) => U | undefined): Shape<U> {
  const read = (value: unknown): U | undefined => {
    const item = shape.read(value);
    return item === undefined ? undefined : step(item);
  };
  return { ...shape, read };
}

export function unlessEmpty<T extends object>(shape: Shape<T>): Shape<T> {
  return refine(shape, (value) => (Object.keys(value).length > 0 ? value : undefined));
}
