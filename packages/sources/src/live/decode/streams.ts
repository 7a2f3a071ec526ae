import type { Projection } from '@taintmap/core';
import type { Status } from './envelope.ts';

export interface ListMeta {
  readonly resourceVersion: string;
  /** The empty string on the last page. */
  readonly continueToken: string;
}

export interface ListListener {
  item(projection: Projection): void;
  /** Only once the whole page has come. */
  done(meta: ListMeta): void;
}

export interface WatchListener {
  /** `type` is ADDED, MODIFIED, DELETED or BOOKMARK. */
  event(type: string, projection: Projection, resourceVersion: string): void;
  error(status: Status): void;
}

export class CutShort extends Error {
  constructor() {
    super('it ends in the middle of an object');
  }
}
