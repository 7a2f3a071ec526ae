import * as client from 'openid-client';
import { EnvHttpProxyAgent, fetch } from 'undici';
import type { OidcSettings } from '../settings.ts';

const TIMEOUT_SECONDS = 10;

/** Basic authentication is what a provider that names no method takes. */
function authenticationOf(secret: string | undefined): client.ClientAuth {
  if (!secret) return client.None();
  return (server, ...rest) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...rest);
  };
}

/** Asks the provider for its endpoints until that once succeeds, so the server starts while the provider is down. */
export function providerOf(settings: OidcSettings): () => Promise<client.Configuration> {
  const { issuerUrl, clientId, clientSecret, ca } = settings;
  const issuer = new URL(issuerUrl);
  const dispatcher = new EnvHttpProxyAgent({ connect: { ca }, requestTls: { ca } });
  const customFetch: client.CustomFetch = async (url, options) => {
    const answer = await fetch(url, { ...options, dispatcher });
    // openid-client wants Node's own Response, which is another class than this undici's.
    return new Response(await answer.arrayBuffer(), { status: answer.status, headers: [...answer.headers] });
  };
  const discover = async (): Promise<client.Configuration> => {
    const found = await client.discovery(issuer, clientId, undefined, authenticationOf(clientSecret), {
      timeout: TIMEOUT_SECONDS,
      [client.customFetch]: customFetch,
      // The flags allow plain HTTP only on loopback. Signatures are checked, as the API server checks them.
      execute: [
        client.enableNonRepudiationChecks,
        ...(issuer.protocol === 'http:' ? [client.allowInsecureRequests] : []),
      ],
    });
    // The issuer is the default prefix of names, so even a closing slash matters.
    const named = found.serverMetadata().issuer;
    if (named !== issuerUrl)
      throw new Error(`it calls itself ${named}, and --oidc-issuer-url must be just that`);
    return found;
  };
  let discovered: Promise<client.Configuration> | undefined;
  return () =>
    (discovered ??= discover().catch((error: unknown) => {
      discovered = undefined;
      throw error;
    }));
}

/** For the log. It takes only messages and OAuth's error code: the rest of an error may hold tokens. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  const code = 'error' in error && typeof error.error === 'string' ? error.error.slice(0, 64) : '';
  return [error.message, code, reasonOf(error.cause)].filter(Boolean).join(': ');
}
