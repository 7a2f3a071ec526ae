import type { DeviceFields } from '../../model/devices.ts';

/** All that a selector sees. It stays one object for as long as its slice does. */
export interface SelectorInput {
  readonly driver: string;
  readonly fields: DeviceFields;
}

/** `error`: Kubernetes fails on it too. `beyond`: taintmap cannot evaluate it. */
export type Selection = boolean | { readonly error: string } | { readonly beyond: string };

export type Selector = (input: SelectorInput) => Selection;
