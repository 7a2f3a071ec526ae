export { ownerChange, redefinitionOf } from './owner-change.ts';
