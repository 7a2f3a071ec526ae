import { hkdfSync, randomUUID } from 'node:crypto';
import type { SignInFailure } from '@taintmap/api';
import type { Person } from '@taintmap/sources';
import { Router, type Request, type Response } from 'express';
import { LRUCache } from 'lru-cache';
import * as client from 'openid-client';
import * as z from 'zod';
import type { Log } from '../log.ts';
import type { OidcSettings } from '../settings.ts';
import { clientOf, type Attempts } from './attempts.ts';
import { personOf } from './claims.ts';
import type { Method } from './method.ts';
import { providerOf, reasonOf } from './provider.ts';
import { Refusal, unauthorized } from './refusal.ts';
import { clearSealed, openSealed, setSealed, type Seal } from './sealed-cookie.ts';

/** The cookie holds the groups as they were at sign-in, so even a long-lived ID token counts only this long. */
const LONGEST_MS = 8 * 3_600_000;
/** From leaving for the provider to coming back. */
const FLOW_MS = 10 * 60_000;

const FLOW = z.object({ verifier: z.string(), nonce: z.string(), state: z.string() });
const SIGN_IN = z.object({
  id: z.string(),
  person: z.object({ username: z.string(), groups: z.array(z.string()).readonly() }),
});

/** Each purpose has its own key, and a change to how names are made ends every sign-in. */
function keyOf(settings: OidcSettings, purpose: string): Uint8Array {
  const { cookieSecret, issuerUrl, clientId, usernameClaim, usernamePrefix, groupsClaim, groupsPrefix } =
    settings;
  const salt = JSON.stringify([
    issuerUrl,
    clientId,
    usernameClaim,
    usernamePrefix,
    groupsClaim,
    groupsPrefix,
  ]);
  return new Uint8Array(hkdfSync('sha256', cookieSecret, salt, `taintmap ${purpose}`, 32));
}

/** The authorization code flow. All that it remembers is in cookies, so any replica can take any step. */
export function oidcMethod(settings: OidcSettings, attempts: Attempts, log: Log): Method {
  const provider = providerOf(settings);
  const callback = `${settings.publicUrl}/auth/callback`;
  const secure = settings.publicUrl.startsWith('https:');
  // No other host of the same domain can set a cookie with this prefix.
  const name = `${secure ? '__Host-' : ''}taintmap`;
  const signInSeal = { name, key: keyOf(settings, 'sign-in'), content: SIGN_IN };
  const signInOptions = { secure, sameSite: 'strict' } as const;
  const flowKey = keyOf(settings, 'flow');
  // Named after its state, so that several tabs can sign in at once.
  const flowSeal = (state: string): Seal<z.infer<typeof FLOW>> => ({
    name: `${name}-flow-${state.replaceAll(/\W/g, '').slice(0, 8)}`,
    key: flowKey,
    content: FLOW,
  });
  // Lax, since the browser comes back from the provider's site.
  const flowOptions = { secure, sameSite: 'lax', maxAge: FLOW_MS } as const;
  const signedOut = new LRUCache<string, true>({ max: 10_000, ttl: LONGEST_MS });

  const providerFailed = (error: unknown): SignInFailure => {
    log('warn', `Sign-in through ${settings.issuerUrl} failed: ${reasonOf(error)}`, {
      next: `Check the --oidc-* flags and the client's secret, and that ${callback} is registered at the provider.`,
    });
    return 'provider';
  };
  provider().catch(providerFailed);

  /** Always to the root. The page remembers the view that was asked for, so no request can name a target. */
  const sendBack = (response: Response, failure: SignInFailure | undefined): void =>
    response.redirect(303, `${settings.publicUrl}/${failure ? `?sign-in=${failure}` : ''}`);

  async function begin(request: Request, response: Response): Promise<void> {
    const configuration = await provider().catch(providerFailed);
    if (typeof configuration === 'string') return sendBack(response, configuration);
    const [verifier, nonce, state] = [
      client.randomPKCECodeVerifier(),
      client.randomNonce(),
      client.randomState(),
    ];
    await setSealed(
      response,
      flowSeal(state),
      { verifier, nonce, state },
      new Date(Date.now() + FLOW_MS),
      flowOptions,
    );
    const url = client.buildAuthorizationUrl(configuration, {
      redirect_uri: callback,
      scope: [...new Set(['openid', ...settings.scopes])].join(' '),
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      nonce,
      state,
      // After a sign-out, the provider's own session must not let the next person in.
      ...(request.query.prompt === 'login' && { prompt: 'login' }),
    });
    response.redirect(303, url.href);
  }

  async function finish(request: Request, response: Response): Promise<SignInFailure | undefined> {
    const answer = new URL(callback);
    answer.search = new URL(request.originalUrl, callback).search;
    const seal = flowSeal(answer.searchParams.get('state') ?? '');
    const flow = await openSealed(request, seal);
    clearSealed(response, seal.name, flowOptions);
    if (flow.state !== 'valid' || flow.content.state !== answer.searchParams.get('state')) return 'not-begun';
    if (answer.searchParams.get('error') === 'access_denied') return 'denied';
    const { verifier, nonce, state } = flow.content;
    const checks = { pkceCodeVerifier: verifier, expectedNonce: nonce, expectedState: state };
    const claims = await provider()
      .then((configuration) => client.authorizationCodeGrant(configuration, answer, checks))
      .then((tokens) => tokens.claims() ?? 'provider', providerFailed);
    if (typeof claims === 'string') return claims;
    const person = personOf(claims, settings);
    if (typeof person === 'string') return person;
    const expires = new Date(Math.min(claims.exp * 1000, Date.now() + LONGEST_MS));
    const fits = await setSealed(response, signInSeal, { id: randomUUID(), person }, expires, signInOptions);
    return fits ? undefined : 'too-many-groups';
  }

  async function comeBack(request: Request, response: Response): Promise<void> {
    let failure: SignInFailure | undefined;
    try {
      await attempts.make(request, async () => {
        failure = await finish(request, response);
        return failure ? undefined : true;
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure = 'too-many-attempts';
    }
    sendBack(response, failure);
  }

  async function identify(request: Request): Promise<Person> {
    const opened = await openSealed(request, signInSeal);
    if (opened.state === 'valid' && !signedOut.has(opened.content.id)) return opened.content.person;
    if (opened.state === 'expired')
      throw new Refusal(401, {
        code: 'expired',
        message: 'Your sign-in has expired.',
        next: 'Sign in again.',
      });
    if (opened.state === 'forged') await attempts.repeat(clientOf(request));
    throw unauthorized('You are not signed in.', `Open ${settings.publicUrl} in a browser, and sign in.`);
  }

  async function signOut(request: Request, response: Response): Promise<void> {
    const opened = await openSealed(request, signInSeal);
    if (opened.state === 'valid') signedOut.set(opened.content.id, true);
    clearSealed(response, name, signInOptions);
  }

  return { identify, signOut, routes: Router().get('/sign-in', begin).get('/callback', comeBack) };
}
