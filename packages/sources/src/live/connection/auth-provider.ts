import type { RequestOptions } from 'node:https';
import { UserError } from '@taintmap/core';
import { allowedProgram } from '../kubeconfig/kuberc.ts';
import type { AuthProviderEntry } from '../kubeconfig/parse.ts';
import { badContext, type Target } from '../kubeconfig/target.ts';
import type { Credential, PluginHost } from './exec-plugin.ts';
import { oidcCredential } from './oidc.ts';

/** A cloud's provider is asked again this often. It renews its token only when that has expired. */
const GOOD_FOR_MS = 30_000;

/** Through the Kubernetes client, which keeps a renewed token in `provider.config`. */
async function cloudCredential(
  { context }: Target,
  provider: AuthProviderEntry,
  { env }: PluginHost,
): Promise<Credential> {
  // The client gives this line to a shell, so allowing the program alone would allow any other.
  const line = [provider.config['cmd-path'], provider.config['cmd-args']].filter(Boolean).join(' ');
  if (line) allowedProgram(context, line, env);
  // Deep and late imports: the client's index takes a second to load.
  const authenticator =
    provider.name === 'azure'
      ? new (await import('@kubernetes/client-node/dist/azure_auth.js')).AzureAuth()
      : new (await import('@kubernetes/client-node/dist/gcp_auth.js')).GoogleCloudPlatformAuth();
  const headers: Record<string, string> = {};
  const request: RequestOptions = { headers };
  await authenticator.applyAuthentication({ name: context, authProvider: provider }, request);
  return { authorization: headers.Authorization, expires: Date.now() + GOOD_FOR_MS };
}

const PROVIDERS = new Map([
  ['oidc', oidcCredential],
  ['azure', cloudCredential],
  ['gcp', cloudCredential],
]);

/** The older `auth-provider` entries. */
export async function runAuthProvider(
  target: Target,
  provider: AuthProviderEntry,
  host: PluginHost,
): Promise<Credential> {
  const { context } = target;
  const credential = PROVIDERS.get(provider.name);
  if (!credential) throw badContext(context, `uses the auth-provider "${provider.name}", which is not known`);
  try {
    return await credential(target, provider, host);
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      'credentials',
      `The ${provider.name} token of context "${context}" could not be renewed: ${(cause as Error).message}.`,
      'Run any kubectl command on that context, or log in again, so that the kubeconfig has a fresh token.',
      { cause },
    );
  }
}
