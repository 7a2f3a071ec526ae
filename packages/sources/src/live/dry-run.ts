import { UserError } from '@taintmap/core';
import type { PodVerdict } from '../source.ts';
import type { Client } from './connection/client.ts';
import { detailsOf } from './connection/failures.ts';

function verdictOf(error: unknown): PodVerdict {
  if (!(error instanceof UserError)) throw error;
  const { status = 0, said = '' } = detailsOf(error);
  if (status === 403 && said.includes('cannot create resource "pods"'))
    return { type: 'not-asked', reason: 'you have no permission to create pods there' };
  if (said.includes('does not support dry run')) return { type: 'not-asked', reason: said };
  // A webhook chooses the status of its own refusal.
  const isRefusal = said.includes('denied the request') || [400, 403, 404, 422].includes(status);
  return isRefusal
    ? { type: 'refused', message: said, status }
    : { type: 'failed', reason: said || error.message };
}

/** Has the API server admit a pod, with every webhook and policy, and store nothing. */
export function dryRunPod(client: Client, namespace: string, pod: object): Promise<PodVerdict> {
  const path = `/api/v1/namespaces/${encodeURIComponent(namespace)}/pods?dryRun=All&fieldValidation=Strict&fieldManager=taintmap`;
  return client.limiter
    .add(() => client.json(path, { method: 'POST', body: pod }))
    .then((admitted): PodVerdict => ({ type: 'admitted', pod: admitted }), verdictOf);
}
