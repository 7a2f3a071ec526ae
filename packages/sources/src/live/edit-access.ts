import { isObject } from '@taintmap/core';
import type { EditAccess, Freshness } from '../source.ts';
import type { Client } from './connection/client.ts';

export const READ_ONLY_REASON = 'taintmap was started with --read-only.';

const API_VERSION = 'authorization.k8s.io/v1';
/** A rules review must name a namespace. None can have this name, so only cluster-wide rules come back. */
const NO_NAMESPACE = '-';

async function review(
  client: Client,
  kind: string,
  spec: object,
): Promise<Record<string, unknown> | undefined> {
  const call = { method: 'POST', body: { apiVersion: API_VERSION, kind, spec } } as const;
  const answer = await client
    .json(`/apis/${API_VERSION}/${kind.toLowerCase()}s`, call)
    .catch(() => undefined);
  return isObject(answer) && isObject(answer.status) ? answer.status : undefined;
}

function patchesNodes(rule: unknown): boolean {
  const has = (field: string, wanted: string): boolean => {
    const values = isObject(rule) ? rule[field] : undefined;
    return Array.isArray(values) && (values.includes(wanted) || values.includes('*'));
  };
  return has('verbs', 'patch') && has('apiGroups', '') && has('resources', 'nodes');
}

/** Whether the user may patch any node; an edit's dry run finds out which. Undefined when the API server does not say. */
export async function mayPatchNodes(client: Client): Promise<boolean | undefined> {
  const resourceAttributes = { verb: 'patch', resource: 'nodes' };
  const access = await review(client, 'SelfSubjectAccessReview', { resourceAttributes });
  if (!access || access.allowed === true) return access && true;
  // That asked about every node, which a rule with `resourceNames` does not grant.
  const rules = (await review(client, 'SelfSubjectRulesReview', { namespace: NO_NAMESPACE }))?.resourceRules;
  return Array.isArray(rules) && rules.some(patchesNodes);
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
