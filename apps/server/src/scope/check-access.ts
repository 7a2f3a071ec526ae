import type { Route } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import type { Viewer } from '../auth/viewer.ts';

export function onlyForAdministrators(): UserError {
  return new UserError(
    'forbidden',
    'This is only for those who may list pods in every namespace.',
    'Ask an administrator of the cluster.',
  );
}

/** It is decided before the request is read, so the refusal tells nothing of the cluster. */
export function checkAccess({ scope = 'token' }: Route, { user, namespaces }: Viewer): void {
  if (user === undefined && namespaces === 'all') return;
  if (scope === 'token') {
    throw new UserError(
      'read-only',
      'A server with sign-in changes nothing, sends no dry run and takes no upload.',
      'Run taintmap on your own machine for that, or copy the plan as kubectl commands.',
    );
  }
  if (scope === 'administrator' && namespaces !== 'all') throw onlyForAdministrators();
}
