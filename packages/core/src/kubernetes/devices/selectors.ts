import type { DeviceSelectors } from '../../model/devices.ts';
import type { Selection, Selector, SelectorInput } from './selection.ts';

const MOST_COMPILED = 1000;

const compiled = new Map<string, Selector>();
let compile: ((expression: string) => Selector) | undefined;

/** The CEL library is large, so a source loads it only once it holds a ResourceSlice. */
export async function loadCel(): Promise<void> {
  compile = (await import('./cel.ts')).compileSelector;
}

function selectorOf(expression: string): Selector {
  if (!compile) return () => ({ beyond: 'CEL is still loading' });
  if (compiled.size >= MOST_COMPILED) compiled.clear();
  const selector = compiled.get(expression) ?? compile(expression);
  compiled.set(expression, selector);
  return selector;
}

/** Selectors are tried in order, up to the first that does not hold. An error is in the scheduler's words. */
export function select(selectors: DeviceSelectors = [], input: SelectorInput): Selection {
  for (const [index, { cel: { expression = '' } = {} }] of selectors.entries()) {
    const result = selectorOf(expression)(input);
    if (result === true) continue;
    if (result === false) return false;
    if ('error' in result) return { error: `selector #${index}: CEL runtime error: ${result.error}` };
    return {
      beyond: `the selector ${expression.trim().slice(0, 120)} could not be evaluated (${result.beyond})`,
    };
  }
  return true;
}
