import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { Provider } from 'oidc-provider';

export const CLIENT = { id: 'taintmap', secret: 'the-client-secret' };

const FORM =
  '<!doctype html><title>Provider</title><form method="post"><label>Account <input name="account"></label><button>Log in</button></form>';

/** A real OpenID provider on loopback. `accounts` holds each one's claims, and none has a password. */
export async function startProvider({ publicUrl, accounts, tls }) {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // To a browser, this name is another site than 127.0.0.1.
  const issuer = `${tls ? 'https://127.0.0.1' : 'http://localhost'}:${server.address().port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const state = { idTokenSeconds: 3600 };
  const provider = new Provider(issuer, {
    clients: [
      { client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [`${publicUrl}/auth/callback`] },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['the-cookie-key'] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['groups'] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    ttl: {
      IdToken: () => state.idTokenSeconds,
      AccessToken: 600,
      Grant: 3600,
      Interaction: 600,
      Session: 3600,
    },
    renderError: (context, error) => void (context.body = error),
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
  });

  async function interact(request, response) {
    const { prompt, session, params } = await provider.interactionDetails(request, response);
    const finish = (result) => provider.interactionFinished(request, response, result);
    if (prompt.name === 'consent') {
      const grant = new provider.Grant({ accountId: session.accountId, clientId: CLIENT.id });
      grant.addOIDCScope(params.scope);
      return finish({ consent: { grantId: await grant.save() } });
    }
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(FORM);
    const accountId = new URLSearchParams(await text(request)).get('account');
    return finish(accountId in accounts ? { login: { accountId } } : { error: 'access_denied' });
  }

  const serve = provider.callback();
  server.on('request', (request, response) => {
    void (request.url.startsWith('/interaction/') ? interact : serve)(request, response);
  });
  const close = () => void server.close().closeAllConnections();
  return { issuer, state, close };
}
