export type { Finding, FindingObject } from '../../reports/schemas/findings.ts';
