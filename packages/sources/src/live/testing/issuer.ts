import { once } from 'node:events';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { servingPair } from './fault-proxy.ts';

const claims = (fields) => Buffer.from(JSON.stringify(fields)).toString('base64url');
export const EXPIRED_TOKEN = `${claims({})}.${claims({ exp: 1 })}.`;

/** An OIDC issuer on loopback that takes each refresh token once, unless `rotates` is off. */
export async function startIssuer(cluster, idToken, { rotates = true } = {}) {
  const issuer = { url: '', idToken, grants: 0, refreshToken: 'refresh-0' };
  const handle = async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.method === 'GET') return answer(200, { token_endpoint: `${issuer.url}/token` });
    const form = new URLSearchParams(await text(request));
    if (form.get('client_secret') !== 'client-secret') return answer(401, { error: 'invalid_client' });
    if (form.get('refresh_token') !== issuer.refreshToken) return answer(400, { error: 'invalid_grant' });
    issuer.grants++;
    if (rotates) issuer.refreshToken = `refresh-${issuer.grants}`;
    return answer(200, {
      access_token: 'unused',
      id_token: issuer.idToken,
      refresh_token: rotates ? issuer.refreshToken : undefined,
    });
  };
  const server = createServer(servingPair(cluster), (request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  issuer.url = `https://127.0.0.1:${server.address().port}`;
  return issuer;
}
