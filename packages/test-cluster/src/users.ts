import type { ApiClient } from './client.ts';
import { waitFor } from './wait-for.ts';

export interface PolicyRule {
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly verbs: readonly string[];
  readonly resourceNames?: readonly string[];
}

export interface UserRights {
  /** Granted in the whole cluster. */
  readonly rules?: readonly PolicyRule[];
  /** Granted in single namespaces, which must exist. */
  readonly namespaceRules?: Readonly<Record<string, readonly PolicyRule[]>>;
}

export interface TestUser {
  /** The name that the API server knows the user by. */
  readonly username: string;
  readonly token: string;
  /** A path. */
  readonly kubeconfig: string;
}

const RBAC = 'rbac.authorization.k8s.io';
const ACCOUNTS = '/api/v1/namespaces/kube-system/serviceaccounts';

/** A service account's token, because the API server reads its file of static tokens only when it starts. */
export async function createAccount(api: ApiClient, name: string): Promise<Omit<TestUser, 'kubeconfig'>> {
  await api.post(ACCOUNTS, { metadata: { name } });
  const { status } = await api.post<{ status: { token: string } }>(`${ACCOUNTS}/${name}/token`, {
    spec: { expirationSeconds: 7 * 24 * 3600 },
  });
  return { username: `system:serviceaccount:kube-system:${name}`, token: status.token };
}

async function bind(
  api: ApiClient,
  user: string,
  rules: readonly PolicyRule[],
  namespace?: string,
): Promise<void> {
  const [rule] = rules;
  if (!rule) return;
  const roles = `/apis/${RBAC}/v1/${namespace ? `namespaces/${namespace}/role` : 'clusterrole'}`;
  const { metadata, kind } = await api.post(`${roles}s`, { metadata: { generateName: 'test-' }, rules });
  await api.post(`${roles}bindings`, {
    metadata: { name: metadata?.name },
    roleRef: { apiGroup: RBAC, kind, name: metadata?.name },
    subjects: [{ apiGroup: RBAC, kind: 'User', name: user }],
  });
  const resourceAttributes = {
    namespace,
    group: rule.apiGroups[0],
    resource: rule.resources[0],
    verb: rule.verbs[0],
    name: rule.resourceNames?.[0],
  };
  await waitFor(`the rights of ${user}`, async () => {
    const { status } = await api.post<{ status: { allowed: boolean } }>(
      '/apis/authorization.k8s.io/v1/subjectaccessreviews',
      { spec: { user, resourceAttributes } },
    );
    return status.allowed;
  });
}

/** Adds to a user's rights, and waits until the API server honours them. */
export async function grant(api: ApiClient, username: string, rights: UserRights): Promise<void> {
  await Promise.all([
    bind(api, username, rights.rules ?? []),
    ...Object.entries(rights.namespaceRules ?? {}).map(([namespace, rules]) =>
      bind(api, username, rules, namespace),
    ),
  ]);
}
