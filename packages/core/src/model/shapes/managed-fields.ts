import { isObject, list, message, refine, text, time, type Shape } from './shape.ts';

type Owned = Readonly<Record<string, object>>;

export const TAINTS_FIELD = 'f:taints';
export const CORDON_FIELD = 'f:unschedulable';
/** Stands for every other field that a manager owns. */
export const OTHER_FIELDS = '.';

/** The API's tree of owned fields, cut down to the two that taintmap follows. Absent when it has neither. */
const fieldSet: Shape<{ readonly 'f:spec': Owned }> = {
  type: 'fieldSet',
  read(value) {
    const spec = isObject(value) ? value['f:spec'] : undefined;
    if (!isObject(value) || !isObject(spec)) return undefined;
    const kept = [TAINTS_FIELD, CORDON_FIELD].filter((field) => field in spec);
    if (kept.length === 0) return undefined;
    if (Object.keys(value).length > 1 || Object.keys(spec).length > kept.length) kept.push(OTHER_FIELDS);
    return { 'f:spec': Object.fromEntries(kept.map((field) => [field, {}])) };
  },
};

export const managedFields = list(
  refine(message({ manager: [1, text], time: [4, time], fieldsV1: [7, fieldSet] }), (entry) =>
    entry.fieldsV1 ? entry : undefined,
  ),
);
