export { compareFindings } from './compare.ts';
export type { Finding, FindingObject } from './finding.ts';
export { findingsOf } from './findings.ts';
export { SEVERITIES, type Severity } from './rule.ts';
export { RULES } from './rules/index.ts';
export { hasSubjects, uncheckedRules } from './not-checked.ts';
export { mentions } from './search.ts';
