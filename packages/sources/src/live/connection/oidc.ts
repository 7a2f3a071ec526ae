import http from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { isObject } from '@taintmap/core';
import type { AuthProviderEntry } from '../kubeconfig/parse.ts';
import { saveTokens } from '../kubeconfig/save-tokens.ts';
import { readPem, type Target } from '../kubeconfig/target.ts';
import type { Credential, PluginHost } from './exec-plugin.ts';
import { proxyFor } from './proxy.ts';

/** As in kubectl, a token counts as expired this long before it does. */
const MARGIN_MS = 10_000;

interface Reply {
  readonly status: number | undefined;
  readonly fields: Readonly<Record<string, unknown>>;
}

type Ask = (address: string, form?: Record<string, string>, auth?: string) => Promise<Reply>;

/** A token that gives no expiry is good until it is refused. */
function credentialOf(token: string): Credential {
  const authorization = `Bearer ${token}`;
  try {
    const claims: unknown = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
    const exp = isObject(claims) && claims.exp;
    return { authorization, expires: typeof exp === 'number' ? exp * 1000 - MARGIN_MS : undefined };
  } catch {
    return { authorization };
  }
}

function askerFor({ context }: Target, { config }: AuthProviderEntry, host: PluginHost): Ask {
  const ca = readPem(context, {
    base64: config['idp-certificate-authority-data'],
    file: config['idp-certificate-authority'],
  });
  return async (address, form, auth) => {
    const url = new URL(address);
    const proxy = proxyFor({ context, url, cluster: { server: address } }, host.env);
    const options = {
      method: form ? 'POST' : 'GET',
      headers: form && { 'content-type': 'application/x-www-form-urlencoded' },
      agent: proxy && (await import('./proxy-agent.ts')).proxyAgent(proxy, {}),
      // Not the source's signal: once the issuer has been asked, its answer must be saved.
      signal: AbortSignal.timeout(host.timing.plugin),
      auth,
      ca,
    };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = (url.protocol === 'http:' ? http : https).request(url, options, resolve);
      request.on('error', reject).end(form && new URLSearchParams(form).toString());
    });
    const body = await json(response).catch(() => undefined);
    return { status: response.statusCode, fields: isObject(body) ? body : {} };
  };
}

async function refresh(ask: Ask, { config }: AuthProviderEntry): Promise<Record<string, string>> {
  const {
    'idp-issuer-url': issuer,
    'client-id': id,
    'client-secret': secret,
    'refresh-token': token,
  } = config;
  if (!issuer || !id || !token)
    throw new Error('that takes an idp-issuer-url, a client-id and a refresh-token');
  const discovery = await ask(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  const endpoint = discovery.fields.token_endpoint;
  if (typeof endpoint !== 'string')
    throw new Error(`${issuer} names no token endpoint (${discovery.status})`);
  const grant = { grant_type: 'refresh_token', refresh_token: token };
  // Issuers differ in where they take the client's name and secret, so kubectl tries both places.
  let reply = await ask(endpoint, grant, [id, secret ?? ''].map(encodeURIComponent).join(':'));
  if (reply.status !== 200)
    reply = await ask(endpoint, { ...grant, client_id: id, ...(secret && { client_secret: secret }) });
  const { id_token: idToken, refresh_token: rotated, error } = reply.fields;
  if (typeof idToken !== 'string')
    throw new Error(`${issuer} gave no id_token (${typeof error === 'string' ? error : reply.status})`);
  return { 'id-token': idToken, 'refresh-token': (typeof rotated === 'string' && rotated) || token };
}

/** An issuer may take each refresh token only once, so what it gives goes back to the kubeconfig for kubectl. */
export async function oidcCredential(
  target: Target,
  provider: AuthProviderEntry,
  host: PluginHost,
): Promise<Credential> {
  const held = provider.config['id-token'];
  const current = held && credentialOf(held);
  if (current && Date.now() < (current.expires ?? Infinity)) return current;
  const tokens = await refresh(askerFor(target, provider, host), provider);
  Object.assign(provider.config, tokens);
  const notice = await saveTokens(provider, tokens).then(
    () => undefined,
    ({ message }: Error) =>
      `The renewed OIDC token could not be saved in ${provider.file}, so kubectl may need a new login: ${message}`,
  );
  host.onPrompt(notice);
  return credentialOf(tokens['id-token'] ?? '');
}
