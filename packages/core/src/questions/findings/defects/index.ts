export { defectsOf, entryListOf } from './defects.ts';
export { formatPath, type FieldPath } from '../../../model/field-path.ts';
export { NO_TEMPLATE } from './field-defects.ts';
export { readTolerations } from './toleration-defects.ts';
