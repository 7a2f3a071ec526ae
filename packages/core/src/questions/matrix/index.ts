export { attentionOf } from './attention.ts';
export { csvOf, csvOfView } from './csv.ts';
export {
  describeCell,
  describeColumn,
  describeRow,
  describeStates,
  despiteOf,
  verdictText,
} from './describe.ts';
export { matrixDetail } from './detail.ts';
export { facetValues } from './facets.ts';
export { fullMatrixOf, type FullMatrix } from './full-matrix.ts';
export { layOut } from './layout.ts';
export { matrixPicture } from './picture.ts';
export { search } from './search.ts';
export { transientId, type Views } from './spec.ts';
export { admittedOf } from './verdicts.ts';
export { matrixWindow } from './window.ts';
