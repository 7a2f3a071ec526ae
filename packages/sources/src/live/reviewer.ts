import { isObject, UserError } from '@taintmap/core';
import type { Person, Reviewer } from '../source.ts';
import type { Client } from './connection/client.ts';
import { hasStatus, unreadableAnswer } from './connection/failures.ts';
import { withDeadline } from './sync/retry.ts';

const PATIENCE_MS = 10_000;

async function review(
  client: Client,
  group: string,
  kind: string,
  spec: object,
): Promise<Record<string, unknown>> {
  const resource = `${kind.toLowerCase()}s`;
  const body = { apiVersion: `${group}/v1`, kind, spec };
  // The caller counts each request against its rate, so none is repeated here.
  const answer = await withDeadline(client.signal, PATIENCE_MS, (signal) =>
    client
      .json(`/apis/${group}/v1/${resource}`, { method: 'POST', body, signal, mostTries: 1 })
      .catch((error: unknown) => {
        if (signal.aborted && !client.signal.aborted) throw client.delayOf(PATIENCE_MS);
        if (!hasStatus(error, 403)) throw error;
        throw new UserError(
          'forbidden',
          `taintmap may not create ${resource}, which sign-in needs.`,
          `Grant its account "create" on ${resource}.${group}.`,
        );
      }),
  );
  if (isObject(answer) && isObject(answer.status)) return answer.status;
  throw unreadableAnswer(client.target, `its ${kind} has no status`);
}

export function reviewerOf(client: Client): Reviewer {
  return {
    async whoHolds(token) {
      const status = await review(client, 'authentication.k8s.io', 'TokenReview', { token });
      if (status.authenticated !== true || !isObject(status.user)) return undefined;
      const { username, uid, groups = [], extra } = status.user as Partial<Person>;
      return username ? { username, uid, groups, extra } : undefined;
    },
    async mayListPods({ username, uid, groups, extra }, namespace) {
      const resourceAttributes = { verb: 'list', version: 'v1', resource: 'pods', namespace };
      const spec = { user: username, uid, groups, extra, resourceAttributes };
      return (await review(client, 'authorization.k8s.io', 'SubjectAccessReview', spec)).allowed === true;
    },
  };
}
