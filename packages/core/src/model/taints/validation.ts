import { isObject } from '../shapes/shape.ts';
import { EFFECTS, type Effect } from '../taint.ts';
import { parseCanonicalInteger } from './matching.ts';

/** Why the API would refuse a taint or a toleration. */
export interface Refusal {
  /** Absent when the whole entry is at fault. */
  readonly field?: 'key' | 'operator' | 'value' | 'effect' | 'tolerationSeconds';
  readonly message: string;
  readonly fix: string;
}

type Field = NonNullable<Refusal['field']>;

const NAME = /^[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?$/;
const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const NAME_RULE =
  "may hold only letters, digits, '-', '_' and '.', and must start and end with a letter or digit";
const OPERATORS = ['Equal', 'Exists', 'Gt', 'Lt'];

/** What is wrong with a label value or a taint's value. */
export function valueProblem(value: string): string | undefined {
  if (value.length > 63) return 'is longer than 63 characters';
  return value === '' || NAME.test(value) ? undefined : NAME_RULE;
}

/** What is wrong with a label key or a taint's key. */
export function keyProblem(key: string): string | undefined {
  const parts = key.split('/');
  if (parts.length > 2) return "has more than one '/'";
  const name = parts.pop() ?? '';
  const prefix = parts.pop();
  if (
    prefix !== undefined &&
    (prefix.length > 253 || !prefix.split('.').every((label) => DNS_LABEL.test(label)))
  ) {
    return "needs a lower-case DNS name of at most 253 characters before its '/'";
  }
  if (name === '') return prefix === undefined ? 'is empty' : "has no name after its '/'";
  const problem = valueProblem(name);
  return problem && prefix !== undefined ? `has a name that ${problem}` : problem;
}

export function isEffect(effect: unknown): effect is Effect {
  return (EFFECTS as readonly unknown[]).includes(effect);
}

/** The allowed word that `NO_SCHEDULE` or `EQUAL` stands for. */
export function intendedWord(written: string, allowed: readonly string[]): string | undefined {
  return allowed.find((word) => word.toLowerCase() === written.replaceAll(/[-_ ]/g, '').toLowerCase());
}

function checkWord(field: Field, written: string, allowed: readonly string[], offered = allowed): Refusal[] {
  if (allowed.includes(written)) return [];
  const intended = intendedWord(written, allowed);
  const message =
    written === '' ? `the ${field} is missing` : `${JSON.stringify(written)} is not an ${field}`;
  return [{ field, message, fix: intended ? `Write ${intended}.` : `Use one of ${offered.join(', ')}.` }];
}

function checkSyntax(field: 'key' | 'value', written: string): Refusal[] {
  const problem = field === 'key' ? keyProblem(written) : valueProblem(written);
  if (!problem) return [];
  const fix = /^(["']).*\1$/.test(written)
    ? `Remove the quotes from inside the ${field}.`
    : `Correct the ${field}.`;
  return [{ field, message: `the ${field}${written && ` ${JSON.stringify(written)}`} ${problem}`, fix }];
}

/** A field that is absent or null reads as empty, as in Go. One that is not text is refused, never converted. */
function checkText(
  entry: Readonly<Record<string, unknown>>,
  field: Field,
  check: (text: string) => Refusal[],
): Refusal[] {
  const value = entry[field] ?? '';
  if (typeof value === 'string') return check(value);
  const type =
    typeof value === 'object' ? 'a list or an object' : `the ${typeof value} ${JSON.stringify(value)}`;
  return [
    {
      field,
      message: `the ${field} is ${type}, not text`,
      fix: 'Put it in quotes; with Helm, use --set-string.',
    },
  ];
}

function notAnObject(what: string): Refusal[] {
  return [{ message: `a ${what} must be an object`, fix: 'Write it with the fields key, value and effect.' }];
}

/** Accepts any value, so that a file's mistakes of type are found too. */
export function validateTaint(taint: unknown): Refusal[] {
  if (!isObject(taint)) return notAnObject('taint');
  return [
    ...checkText(taint, 'key', (key) => checkSyntax('key', key)),
    ...checkText(taint, 'value', (value) => checkSyntax('value', value)),
    ...checkText(taint, 'effect', (effect) => checkWord('effect', effect, EFFECTS)),
  ];
}

/** Each taint's own refusals, and the rule that a key and effect appear together only once. */
export function validateTaints(taints: readonly unknown[]): (Refusal & { readonly index: number })[] {
  const seen = new Set<string>();
  return taints.flatMap((taint, index) => {
    const refusals = validateTaint(taint);
    const id =
      isObject(taint) && refusals.length === 0 ? `${String(taint.key)}:${String(taint.effect)}` : undefined;
    if (id && seen.has(id)) {
      refusals.push({
        message: `taints must be unique by key and effect pair, and ${id} appears twice`,
        fix: 'Keep one of them, or give each value a key of its own.',
      });
    }
    if (id) seen.add(id);
    return refusals.map((refusal) => ({ ...refusal, index }));
  });
}

function checkTolerationValue(operator: unknown, value: string): Refusal[] {
  if (operator === 'Exists' && value !== '') {
    return [
      {
        field: 'value',
        message: 'the operator Exists takes no value',
        fix: 'Remove the value, or use Equal.',
      },
    ];
  }
  if (operator !== 'Gt' && operator !== 'Lt') return checkSyntax('value', value);
  if (parseCanonicalInteger(value) !== undefined) return [];
  const message = `the operator ${operator} needs a 64-bit whole number, not ${JSON.stringify(value)}`;
  return [{ field: 'value', message, fix: 'Write it with no plus sign, fraction or leading zero.' }];
}

function checkSeconds({ tolerationSeconds: seconds, effect }: Readonly<Record<string, unknown>>): Refusal[] {
  const field = 'tolerationSeconds';
  if (seconds === undefined || seconds === null) return [];
  if (!Number.isInteger(seconds)) {
    return [
      { field, message: 'tolerationSeconds is not a whole number', fix: 'Write a number, without quotes.' },
    ];
  }
  if (effect === 'NoExecute') return [];
  return [
    {
      field,
      message: 'tolerationSeconds needs the effect NoExecute',
      fix: 'Set the effect to NoExecute, or remove the seconds.',
    },
  ];
}

/** `Gt` and `Lt` are judged as with their feature gate on. Accepts any value. */
export function validateToleration(toleration: unknown): Refusal[] {
  if (!isObject(toleration)) return notAnObject('toleration');
  const checkOperator = (operator: string): Refusal[] => {
    const refusals = checkWord('operator', operator || 'Equal', OPERATORS, ['Equal', 'Exists']);
    if (refusals.length > 0 || (toleration.key ?? '') !== '' || operator === 'Exists') return refusals;
    return [
      {
        field: 'operator',
        message: 'a toleration with no key needs the operator Exists',
        fix: "Give the taint's key.",
      },
    ];
  };
  return [
    ...checkText(toleration, 'key', (key) => (key === '' ? [] : checkSyntax('key', key))),
    ...checkText(toleration, 'operator', checkOperator),
    ...checkText(toleration, 'value', (value) => checkTolerationValue(toleration.operator, value)),
    ...checkText(toleration, 'effect', (effect) =>
      effect === '' ? [] : checkWord('effect', effect, EFFECTS),
    ),
    ...checkSeconds(toleration),
  ];
}
