import {
  celEnv,
  celFunc,
  celMap,
  CelScalar,
  isCelError,
  isCelList,
  isCelMap,
  parse,
  plan,
  type CelFunc,
  type CelInput,
  type CelValue,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { memoize } from '../../base/memoize.ts';
import { qualified } from '../../model/devices.ts';
import { isObject } from '../../model/shapes/shape.ts';
import { KUBERNETES_FUNCTIONS, quantity, semver } from './cel-types.ts';
import type { Selection, Selector, SelectorInput } from './selection.ts';

type Expr = ReturnType<typeof parse>['expr'];

const { DYN } = CelScalar;

/** The API's own limit. */
const MOST_CHARACTERS = 10 * 1024;
/** For one device: turns of loops, and the sizes of the values that are built. Patterns are RE2's, so linear. */
const MOST_COST = 20_000;
const GROWING_CALLS = new Set(['_+_', 'replace', 'join', 'split', 'format']);

let budget = 0;

function charge(value: CelValue): void {
  budget -= typeof value === 'string' || value instanceof Uint8Array ? 1 + value.length / 8 : 1;
  if (budget < 0) throw new Error('too costly');
  if (isCelList(value) || isCelMap(value)) for (const item of value.values()) charge(item);
}

const CHARGED: CelFunc = celFunc('charged', [DYN], DYN, (value) => {
  charge(value);
  return value;
});

const ENV = celEnv({ funcs: [...strings, ...KUBERNETES_FUNCTIONS, CHARGED] });

function putCharge(expr: Expr): void {
  const call = parse('charged()').expr.exprKind;
  if (call.case === 'callExpr') call.value.args = [{ ...expr }];
  expr.exprKind = call;
}

/** `cel.bind(name, value, body)` is a macro for a loop over nothing, whose accumulator is the variable. */
function expandBind(expr: Expr): void {
  const { exprKind: kind } = expr;
  if (kind.case !== 'callExpr' || kind.value.function !== 'bind') return;
  const [name, accuInit, result] = kind.value.args;
  const loop = parse('[].all(unused, true)').expr.exprKind;
  if (name?.exprKind.case !== 'identExpr' || loop.case !== 'comprehensionExpr') return;
  Object.assign(loop.value, { accuVar: name.exprKind.value.name, accuInit, result });
  expr.exprKind = loop;
}

/** The library has no limit on cost, so whatever loops or grows is made to pay. */
function meter(node: unknown): void {
  const expr = isObject(node) && 'exprKind' in node ? (node as unknown as Expr) : undefined;
  if (expr) expandBind(expr);
  if (Array.isArray(node) || (isObject(node) && !(node instanceof Uint8Array)))
    for (const child of Object.values(node)) meter(child);
  if (!expr) return;
  const { exprKind: kind } = expr;
  if (kind.case === 'comprehensionExpr' && kind.value.loopCondition) putCharge(kind.value.loopCondition);
  const isLiteral = kind.case === 'listExpr' || kind.case === 'structExpr';
  if (isLiteral || (kind.case === 'callExpr' && GROWING_CALLS.has(kind.value.function))) putCharge(expr);
}

/** By domain, then by name. A domain that the device lacks is an empty map, though `in` denies it. */
function byDomain<T>(
  driver: string,
  named: Readonly<Record<string, T>> = {},
  read: (value: T) => CelInput,
): CelInput {
  const domains = new Map<string, Map<string, CelInput>>();
  for (const [key, value] of Object.entries(named)) {
    const [domain = '', name = ''] = qualified(driver, key).split('/');
    domains.set(domain, (domains.get(domain) ?? new Map<string, CelInput>()).set(name, read(value)));
  }
  return Object.assign(celMap(domains), {
    has: (domain: string) => domains.has(domain),
    get: (domain: string) => celMap(domains.get(domain) ?? new Map<string, CelInput>()),
  });
}

function variablesOf({ driver, fields }: SelectorInput): Record<string, CelInput> {
  const device = new Map<string, CelInput>([
    ['driver', driver],
    ['allowMultipleAllocations', fields.allowMultipleAllocations ?? false],
    [
      'attributes',
      byDomain(driver, fields.attributes, ({ string, int, bool, version }) => {
        if (version !== undefined) return semver(version);
        return int === undefined ? (bool ?? string ?? '') : BigInt(int);
      }),
    ],
    ['capacity', byDomain(driver, fields.capacity, ({ value = '0' }) => quantity(value))],
  ]);
  return { device };
}

/** Only a missing key is known to be an error for Kubernetes too. Any other may be a function that we lack. */
export function compileSelector(expression: string): Selector {
  let run: ((variables: Record<string, CelInput>) => unknown) | undefined;
  let beyond: Selection | undefined;
  const evaluate = (input: SelectorInput): Selection => {
    if (expression.length > MOST_CHARACTERS) throw new Error('too long');
    if (!run) {
      const { expr } = parse(expression);
      meter(expr);
      run = plan(ENV, expr);
    }
    budget = MOST_COST;
    const result = run(variablesOf(input));
    if (budget < 0) throw new Error('too costly');
    if (typeof result === 'boolean') return result;
    const message = isCelError(result) ? result.message : 'not true or false';
    const [, key] = /^field not found: (.*)$/.exec(message) ?? [];
    return key === undefined ? { beyond: message } : { error: `no such key: ${key}` };
  };
  return memoize((input: SelectorInput): Selection => {
    try {
      return beyond ?? evaluate(input);
    } catch (error) {
      return (beyond = { beyond: (error as Error).message.split('\n')[0] ?? '' });
    }
  });
}
