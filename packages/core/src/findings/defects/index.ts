export { defectsOf, entryListOf } from './defects.ts';
export { formatPath, type FieldPath } from '../../pools/owner-link.ts';
export { readTolerations } from './toleration-defects.ts';
