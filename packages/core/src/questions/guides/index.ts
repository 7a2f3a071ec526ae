export { controlPlaneMove } from './control-plane-move.ts';
export { canDedicate, dedicate } from './dedicate.ts';
export { keySuggestions, labelSuggestions } from './suggestions.ts';
