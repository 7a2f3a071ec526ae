import { isObject } from '@taintmap/core';
import type { EditAccess, Freshness } from '../source.ts';
import type { Client } from './connection/client.ts';

export const READ_ONLY_REASON = 'taintmap was started with --read-only.';

const ACCESS_REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';

/** Undefined when the API server does not say. */
export async function mayPatchNodes(client: Client): Promise<boolean | undefined> {
  const body = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes: { verb: 'patch', resource: 'nodes' } },
  };
  const review = await client.json(ACCESS_REVIEWS, { method: 'POST', body }).catch(() => undefined);
  return isObject(review) && isObject(review.status) ? review.status.allowed === true : undefined;
}

interface EditFacts {
  readonly readOnly: boolean;
  /** Where it is not known, the edit itself finds out. */
  readonly mayPatch: boolean | undefined;
  readonly freshness: Freshness;
}

export function editAccessOf({ readOnly, mayPatch, freshness }: EditFacts): EditAccess {
  const refused = (reason: string): EditAccess => ({ allowed: false, reason });
  if (readOnly) return refused(READ_ONLY_REASON);
  if (mayPatch === false) return refused('You have no permission to patch nodes in this cluster.');
  if (freshness.state === 'loading') return refused('The cluster is still loading.');
  if (freshness.state === 'failed') return refused('The cluster could not be read.');
  if (freshness.state === 'stale')
    return refused('The data is stale, so edits wait until the cluster answers again.');
  return { allowed: true };
}
