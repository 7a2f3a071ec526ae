export * from './control-plane-move.ts';
export * from './dedicate.ts';
export * from './suggestions.ts';
