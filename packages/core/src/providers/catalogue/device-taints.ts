import type { Taint } from '../../model/taint.ts';

const TROUBLE =
  /health|\bfault|fail|error|xid|\becc\b|degrad|broken|\bbad\b|lost|offline|unavailable|not-?ready|overheat|thermal|mainten|drain|reset|repair|upgrad|firmware/i;

/** Whether a taint takes a device out of service, and does not just reserve it. No keys are standard, so words decide. */
export function isDeviceFault({ key, value = '', effect }: Taint): boolean {
  return effect === 'NoExecute' || TROUBLE.test(`${key.slice(key.indexOf('/') + 1)} ${value}`);
}
