import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { UserError } from '@taintmap/core';
import type { SignInSettings } from '@taintmap/server';
import type { SourceFlags } from '../../source/flags.ts';

export interface SignInFlags extends SourceFlags {
  readonly auth: 'token' | 'kubernetes' | 'oidc';
  readonly publicUrl?: string;
  readonly oidcIssuerUrl?: string;
  readonly oidcClientId?: string;
  readonly oidcUsernameClaim?: string;
  readonly oidcUsernamePrefix?: string;
  readonly oidcGroupsClaim?: string;
  readonly oidcGroupsPrefix?: string;
  readonly oidcScope?: readonly string[];
  readonly oidcCaFile?: string;
}

const LOOPBACK = new Set(['localhost', '127.0.0.1', '[::1]']);
const SHORTEST_SECRET = 32;

function refuse(message: string, next: string): never {
  throw new UserError('invalid-input', message, next);
}

function urlOf(flag: string, text: string, needsTls: boolean): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    refuse(`${flag} is not a plain web address.`, 'Give one such as https://name.example.com.');
  if (needsTls && url.protocol === 'http:' && !LOOPBACK.has(url.hostname))
    refuse(
      `${flag} is plain HTTP, where anyone on the way could read a sign-in.`,
      'Give an https:// address.',
    );
  return url;
}

export function publicUrlOf({ publicUrl, auth }: SignInFlags): URL | undefined {
  if (publicUrl === undefined) return undefined;
  const url = urlOf('--public-url', publicUrl, auth !== 'token');
  if (url.pathname !== '/')
    refuse(
      '--public-url has a path, but taintmap is served from the root of its host.',
      `Give ${url.origin}.`,
    );
  return url;
}

function readAuthority(path: string): string {
  try {
    const pem = readFileSync(path, 'utf8');
    void new X509Certificate(pem);
    return pem;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return refuse(`No certificate could be read from ${path} (${code}).`, 'Give --oidc-ca-file a PEM file.');
  }
}

function oidcOf(flags: SignInFlags, env: NodeJS.ProcessEnv): SignInSettings {
  const { oidcIssuerUrl: issuerUrl, oidcClientId: clientId } = flags;
  const publicUrl = publicUrlOf(flags)?.origin;
  // A Secret made from a file usually ends in a newline.
  const cookieSecret = env.TAINTMAP_COOKIE_SECRET?.trim() ?? '';
  if (!issuerUrl)
    refuse('--auth oidc needs --oidc-issuer-url.', 'Give the issuer that the API server trusts.');
  urlOf('--oidc-issuer-url', issuerUrl, true);
  if (!clientId)
    refuse('--auth oidc needs --oidc-client-id.', 'Register taintmap at the provider, and give its ID.');
  if (!publicUrl) {
    refuse(
      '--auth oidc needs --public-url, to which the provider sends people back.',
      'Give the address that browsers use, and register its /auth/callback at the provider.',
    );
  }
  if (cookieSecret.length < SHORTEST_SECRET) {
    refuse(
      `--auth oidc needs at least ${SHORTEST_SECRET} characters in TAINTMAP_COOKIE_SECRET.`,
      'Give every replica the same output of: openssl rand -hex 32',
    );
  }
  if ([flags.oidcUsernamePrefix, flags.oidcGroupsPrefix].some((prefix) => prefix?.startsWith('system:')))
    refuse(
      'An OIDC prefix starts with "system:", which Kubernetes keeps for itself.',
      'Use one such as "oidc:".',
    );
  return {
    method: 'oidc',
    publicUrl,
    issuerUrl,
    clientId,
    clientSecret: env.TAINTMAP_OIDC_CLIENT_SECRET?.trim() || undefined,
    usernameClaim: flags.oidcUsernameClaim || 'sub',
    usernamePrefix: flags.oidcUsernamePrefix,
    groupsClaim: flags.oidcGroupsClaim,
    groupsPrefix: flags.oidcGroupsPrefix,
    scopes: flags.oidcScope ?? ['email', 'profile'],
    ca: flags.oidcCaFile ? readAuthority(flags.oidcCaFile) : undefined,
    cookieSecret,
  };
}

export function signInOf(flags: SignInFlags, env: NodeJS.ProcessEnv): SignInSettings | undefined {
  const stray = flags.auth === 'oidc' ? undefined : Object.keys(flags).find((key) => key.startsWith('oidc'));
  if (stray) {
    const flag = `--${stray.replaceAll(/[A-Z]/g, '-$&').toLowerCase()}`;
    refuse(`${flag} has no effect with --auth ${flags.auth}.`, 'Add --auth oidc, or leave it out.');
  }
  if (flags.auth === 'token') return undefined;
  if (flags.demo || flags.filename || flags.base !== undefined) {
    refuse(
      `--auth ${flags.auth} asks a live cluster what each person may see, so it cannot serve ${flags.demo ? 'the demo' : 'files'}.`,
      `Leave out ${flags.demo ? '--demo' : '-f and --base'}, or use --auth token.`,
    );
  }
  return flags.auth === 'oidc' ? oidcOf(flags, env) : { method: 'kubernetes' };
}
