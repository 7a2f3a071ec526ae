export { defectsOf, entryListOf } from './defects.ts';
export { formatPath, type Path } from './path.ts';
