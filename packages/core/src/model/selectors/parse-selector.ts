import { UserError } from '../../base/user-error.ts';
import type { LabelSelector, Requirement } from '../selector.ts';
import { isParsable } from './label-selector.ts';

const OPERATORS: Readonly<Record<string, string>> = {
  '=': 'In',
  '==': 'In',
  '!=': 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
  in: 'In',
  notin: 'NotIn',
};

function parseRequirement(text: string): Requirement {
  const [, key = '', sign = '', values = ''] =
    /^([^\s=!<>]+)\s+(in|notin)\s*\(([^()]*)\)$/.exec(text) ??
    /^([^\s=!<>]+)\s*(==|!=|=|>|<)\s*([^,]*)$/.exec(text) ??
    [];
  const operator = OPERATORS[sign];
  if (operator) return { key, operator, values: values.split(',').map((value) => value.trim()) };
  return text.startsWith('!')
    ? { key: text.slice(1).trim(), operator: 'DoesNotExist' }
    : { key: text, operator: 'Exists' };
}

/** Reads kubectl's `-l` syntax. Empty text selects everything. */
export function parseSelector(text: string): LabelSelector {
  if (text.trim() === '') return {};
  const matchExpressions = text.split(/,(?![^(]*\))/).map((part) => {
    const requirement = parseRequirement(part.trim());
    if (isParsable(requirement)) return requirement;
    throw new UserError(
      'invalid-input',
      `${JSON.stringify(part.trim())} is not a label requirement.`,
      'Write it like pool=gpu, pool!=gpu, zone in (a,b), gpu or !gpu, with commas between them.',
    );
  });
  return { matchExpressions };
}
