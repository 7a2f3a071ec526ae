export { defectsOf, entryListOf } from './defects.ts';
export { formatPath, type FieldPath } from '../../../providers/pools/owner-link.ts';
export { NO_TEMPLATE } from './field-defects.ts';
export { readTolerations } from './toleration-defects.ts';
