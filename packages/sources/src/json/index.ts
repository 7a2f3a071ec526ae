export { ItemSplitter, SplitError } from './item-splitter.ts';
