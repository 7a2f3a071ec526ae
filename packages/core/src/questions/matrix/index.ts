export type { Cell } from './cells.ts';
export { csvOf } from './csv.ts';
export { matrixDetail } from './detail.ts';
export { facetValues } from './facets.ts';
export { search } from './search.ts';
export { fullMatrixOf, type FullMatrix } from './full-matrix.ts';
export type { Views } from './spec.ts';
export { matrixWindow } from './window.ts';
