export { ownerChange, wholePoolEdit } from './owner-change.ts';
