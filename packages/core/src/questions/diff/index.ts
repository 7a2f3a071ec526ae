export type { Comparison } from './comparison.ts';
export { compareLaidOver } from './laid-over.ts';
export { compareSources } from './two-sources.ts';
