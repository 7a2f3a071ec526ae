import { shortHash, type Labels } from '@taintmap/core';

export interface DemoMetadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid: string;
  readonly creationTimestamp: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly ownerReferences?: readonly {
    readonly apiVersion: string;
    readonly kind: string;
    readonly name: string;
    readonly uid: string;
    readonly controller: true;
  }[];
}

/** A Kubernetes object as an API server would return it. */
export interface DemoObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: DemoMetadata;
  readonly spec?: object;
  readonly status?: object;
  readonly [field: string]: unknown;
}

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** The API keeps whole seconds. */
export function timestamp(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');
}

/** A generated part of a name, in the letters that Kubernetes uses for them. */
export function suffix(seed: string, length: number): string {
  const letters = 'bcdfghjklmnpqrstvwxz2456789';
  let rest = Number.parseInt(shortHash(seed + seed), 16);
  let text = '';
  while (text.length < length) {
    text += letters.charAt(rest % letters.length);
    rest = Math.floor(rest / letters.length);
  }
  return text;
}

export function uidOf(seed: string): string {
  const hex = [1, 2, 3].map((part) => shortHash(`${part}${seed}`)).join('');
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*$/, '$1-$2-4$3-a$4-$5');
}

interface Identity extends Pick<DemoMetadata, 'name' | 'namespace' | 'labels' | 'annotations'> {
  readonly created: number;
  readonly owner?: DemoObject;
}

export function head(apiVersion: string, kind: string, { created, owner, ...rest }: Identity): DemoObject {
  const ownerReferences = owner && [
    {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.uid,
      controller: true as const,
    },
  ];
  const uid = uidOf(`${kind}/${rest.namespace ?? ''}/${rest.name}`);
  return {
    apiVersion,
    kind,
    metadata: { ...rest, uid, creationTimestamp: timestamp(created), ownerReferences },
  };
}
