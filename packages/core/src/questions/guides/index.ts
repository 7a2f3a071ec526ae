export { controlPlaneMove } from './control-plane-move.ts';
export { canDedicate, dedicate } from './dedicate.ts';
export { keySuggestions, labelSuggestions, zoneSuggestions } from './suggestions.ts';
export { retirement, withPoolStopped } from './retire-pool.ts';
