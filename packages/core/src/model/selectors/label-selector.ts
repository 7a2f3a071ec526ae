import type { Labels, LabelSelector, Requirement } from '../selector.ts';
import { keyProblem, valueProblem } from '../taints/validation.ts';

/** As Go's `ParseInt` reads it, so `007` and `+5` count here. */
function parseInteger(text: string | undefined): bigint | undefined {
  if (text === undefined || !/^[+-]?\d+$/.test(text)) return undefined;
  const value = BigInt(text.replace('+', ''));
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

/** `actual` is the label's value, or undefined where there is no such label. */
export function satisfies({ operator, values = [] }: Requirement, actual: string | undefined): boolean {
  switch (operator) {
    case 'In':
      return actual !== undefined && values.includes(actual);
    case 'NotIn':
      return actual === undefined || !values.includes(actual);
    case 'Exists':
      return actual !== undefined;
    case 'DoesNotExist':
      return actual === undefined;
    case 'Gt':
    case 'Lt': {
      const [number, bound] = [parseInteger(actual), parseInteger(values[0])];
      if (number === undefined || bound === undefined) return false;
      return operator === 'Gt' ? number > bound : number < bound;
    }
    default:
      return false;
  }
}

export function isParsable({ key, operator, values = [] }: Requirement): boolean {
  if (keyProblem(key) || values.some((value) => valueProblem(value))) return false;
  if (operator === 'In' || operator === 'NotIn') return values.length > 0;
  if (operator === 'Exists' || operator === 'DoesNotExist') return values.length === 0;
  return (
    (operator === 'Gt' || operator === 'Lt') && values.length === 1 && parseInteger(values[0]) !== undefined
  );
}

/** An absent selector matches nothing, and an empty one matches everything. */
export function matchesSelector(selector: LabelSelector | undefined, labels: Labels): boolean {
  if (!selector) return false;
  const { matchLabels, matchExpressions } = selector;
  for (const key in matchLabels) if (labels[key] !== matchLabels[key]) return false;
  return matchExpressions?.every((requirement) => satisfies(requirement, labels[requirement.key])) ?? true;
}

export function requirementsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector): Requirement[] {
  return [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...matchExpressions,
  ];
}

/** kubectl's form, such as `zone in (a,b)`. */
export function formatRequirement({ key, operator, values = [] }: Requirement): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  if (operator === 'Gt' || operator === 'Lt')
    return `${key}${operator === 'Gt' ? '>' : '<'}${values.join(',')}`;
  if (values.length === 1) return `${key}${operator === 'NotIn' ? '!=' : '='}${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
}

export function formatSelector(selector: LabelSelector): string {
  return requirementsOf(selector).map(formatRequirement).join(',');
}
