export * from './item-splitter.ts';
