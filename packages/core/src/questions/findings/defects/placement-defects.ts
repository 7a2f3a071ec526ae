import { parseMillis } from '../../../model/quantity.ts';
import { isObject } from '../../../model/shapes/shape.ts';
import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import type { RawDefect } from './raw-defect.ts';

/** Looks at one value of a manifest. A value that is absent or null is never looked at. */
type Check = (value: unknown, path: FieldPath) => RawDefect[];

function defect(path: FieldPath, message: string, fix: string): RawDefect[] {
  return [{ rule: 'invalid-placement', path, message, fix }];
}

function mapOf(checkFor: (key: string) => Check | undefined): Check {
  return (value, path) =>
    isObject(value)
      ? Object.entries(value).flatMap(([key, each]) =>
          each === null || each === undefined ? [] : (checkFor(key)?.(each, [...path, key]) ?? []),
        )
      : defect(path, 'the value must be a map', "Write it as key: value lines, with no '- ' before them.");
}

function fields(checks: Readonly<Record<string, Check>>): Check {
  return mapOf((key) => (Object.hasOwn(checks, key) ? checks[key] : undefined));
}

function listOf(check: Check): Check {
  return (value, path) =>
    Array.isArray(value)
      ? value.flatMap((each, index) => (each === null ? [] : check(each, [...path, index])))
      : defect(path, 'the value must be a list', "Start each entry with '- '.");
}

const text: Check = (value, path) =>
  typeof value === 'string'
    ? []
    : defect(
        path,
        `the value ${JSON.stringify(value)} is not text`,
        'Put it in quotes; with Helm, use --set-string.',
      );

function oneOf(...allowed: readonly string[]): Check {
  return (value, path) =>
    allowed.some((each) => each === value)
      ? []
      : defect(path, `${JSON.stringify(value)} is not supported`, `Use one of ${allowed.join(', ')}.`);
}

function millisOf(value: unknown): bigint | undefined {
  return typeof value === 'string' || typeof value === 'number' ? parseMillis(String(value)) : undefined;
}

const quantity: Check = (value, path) =>
  (millisOf(value) ?? -1n) >= 0n
    ? []
    : defect(path, `${JSON.stringify(value)} is not a quantity`, 'Write it like 2, 500m, 512Mi or 1G.');

const amounts = mapOf(() => quantity);

const resources: Check = (value, path) => {
  const malformed = fields({ requests: amounts, limits: amounts })(value, path);
  const requests = valueAt(value, ['requests']);
  if (malformed.length > 0 || !isObject(requests)) return malformed;
  return Object.entries(requests).flatMap(([name, request]) => {
    const limit = millisOf(valueAt(value, ['limits', name]));
    return limit !== undefined && (millisOf(request) ?? 0n) > limit
      ? defect(
          [...path, 'requests', name],
          'the request is above the limit',
          'Lower the request, or raise the limit.',
        )
      : [];
  });
};

function requirements(...operators: readonly string[]): Check {
  return listOf(fields({ key: text, operator: oneOf(...operators), values: listOf(text) }));
}

const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'];
const labels = mapOf(() => text);
const labelSelector = fields({ matchLabels: labels, matchExpressions: requirements(...SET_OPERATORS) });
const nodeTerm = fields({
  matchExpressions: requirements(...SET_OPERATORS, 'Gt', 'Lt'),
  matchFields: requirements('In', 'NotIn'),
});
const podAffinity = fields({
  requiredDuringSchedulingIgnoredDuringExecution: listOf(
    fields({ labelSelector, namespaceSelector: labelSelector }),
  ),
});
const containers = listOf(fields({ resources }));

const podSpec = fields({
  nodeSelector: labels,
  affinity: fields({
    nodeAffinity: fields({
      requiredDuringSchedulingIgnoredDuringExecution: fields({ nodeSelectorTerms: listOf(nodeTerm) }),
    }),
    podAffinity,
    podAntiAffinity: podAffinity,
  }),
  topologySpreadConstraints: listOf(
    fields({ labelSelector, whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway') }),
  ),
  containers,
  initContainers: containers,
  resources,
});

/** Selectors and amounts that the API would refuse. A record drops them, and its pod would then seem to fit. */
export function placementDefects(object: unknown, path: FieldPath): RawDefect[] {
  const spec = valueAt(object, path);
  return isObject(spec) ? podSpec(spec, path) : [];
}
