import type { RequestOptions } from 'node:https';
import type { Authenticator } from '@kubernetes/client-node/dist/auth.js';
import { UserError } from '@taintmap/core';
import type { AuthProviderEntry } from '../kubeconfig/parse.ts';
import { badContext } from '../kubeconfig/target.ts';
import type { Credential } from './exec-plugin.ts';

/** The provider is asked again this often. It renews its token only when that has expired. */
const GOOD_FOR_MS = 30_000;

// Deep and late imports: the client's index takes a second to load.
async function authenticatorFor(name: string): Promise<Authenticator | undefined> {
  if (name === 'oidc')
    return new (await import('@kubernetes/client-node/dist/oidc_auth.js')).OpenIDConnectAuth();
  if (name === 'azure') return new (await import('@kubernetes/client-node/dist/azure_auth.js')).AzureAuth();
  if (name === 'gcp')
    return new (await import('@kubernetes/client-node/dist/gcp_auth.js')).GoogleCloudPlatformAuth();
  return undefined;
}

/** The older `auth-provider` entries, through the Kubernetes client. It keeps a renewed token in `provider.config`. */
export async function runAuthProvider(context: string, provider: AuthProviderEntry): Promise<Credential> {
  const authenticator = await authenticatorFor(provider.name);
  if (!authenticator)
    throw badContext(context, `uses the auth-provider "${provider.name}", which is not known`);
  const headers: Record<string, string> = {};
  try {
    const request: RequestOptions = { headers };
    await authenticator.applyAuthentication({ name: context, authProvider: provider }, request);
  } catch (cause) {
    throw new UserError(
      'credentials',
      `The ${provider.name} token of context "${context}" could not be renewed: ${(cause as Error).message}.`,
      'Run any kubectl command on that context, or log in again, so that the kubeconfig has a fresh token.',
      { cause },
    );
  }
  return { authorization: headers.Authorization, expires: Date.now() + GOOD_FOR_MS };
}
