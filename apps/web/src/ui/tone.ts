/** Set as `data-tone`, it gives an element `--tone`, `--tone-soft` and `--tone-line`. */
export type { Tone } from '@taintmap/core/reports';
