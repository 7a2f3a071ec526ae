import type { Finding } from '@taintmap/api';

export const SEVERITY_LOOKS = {
  error: { name: 'Error', many: 'Errors', tone: 'danger', icon: 'error' },
  warning: { name: 'Warning', many: 'Warnings', tone: 'warning', icon: 'alert' },
  info: { name: 'Info', many: 'Info', tone: 'info', icon: 'info' },
} as const;

export function isSeverity(text: string | undefined): text is Finding['severity'] {
  return text !== undefined && Object.hasOwn(SEVERITY_LOOKS, text);
}
