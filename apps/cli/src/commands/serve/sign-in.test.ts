import { expect, test } from 'vitest';
import { publicUrlOf, signInOf } from './sign-in.ts';

const ENV = { TAINTMAP_COOKIE_SECRET: `${'s'.repeat(32)}\n` };
const OIDC = {
  auth: 'oidc',
  publicUrl: 'https://taintmap.test/',
  oidcIssuerUrl: 'https://id.test',
  oidcClientId: 'taintmap',
};

test('the defaults are those of the API server, and of a public client', () => {
  expect(signInOf(OIDC, ENV)).toMatchObject({
    publicUrl: 'https://taintmap.test',
    issuerUrl: 'https://id.test',
    usernameClaim: 'sub',
    groupsClaim: undefined,
    clientSecret: undefined,
    cookieSecret: 's'.repeat(32),
  });
});

test.each([
  [{ auth: 'kubernetes', demo: true }, 'cannot serve the demo'],
  [{ auth: 'kubernetes', filename: ['a.yaml'], context: 'prod' }, 'cannot serve files'],
  [{ auth: 'token', oidcClientId: 'a' }, '--oidc-client-id has no effect with --auth token'],
  [{ ...OIDC, oidcIssuerUrl: undefined }, 'needs --oidc-issuer-url'],
  [{ ...OIDC, oidcIssuerUrl: 'id.test' }, '--oidc-issuer-url is not a plain web address'],
  [{ ...OIDC, oidcIssuerUrl: 'http://id.test' }, '--oidc-issuer-url is plain HTTP'],
  [{ ...OIDC, oidcClientId: '' }, 'needs --oidc-client-id'],
  [{ ...OIDC, publicUrl: undefined }, 'needs --public-url'],
  [{ ...OIDC, publicUrl: 'https://a.test/taintmap' }, '--public-url has a path'],
  [{ ...OIDC, oidcGroupsPrefix: 'system:' }, 'starts with "system:"'],
  [{ ...OIDC, oidcCaFile: import.meta.filename }, 'No certificate could be read'],
])('%j is refused', (flags, message) => {
  expect(() => signInOf(flags, ENV)).toThrow(message);
});

test('a short cookie secret is refused', () => {
  expect(() => signInOf(OIDC, { TAINTMAP_COOKIE_SECRET: 'short' })).toThrow('at least 32 characters');
});

test('sign-in takes a plain HTTP address only on loopback', () => {
  expect(() => publicUrlOf({ auth: 'kubernetes', publicUrl: 'http://a.test' })).toThrow('is plain HTTP');
  expect(publicUrlOf({ auth: 'kubernetes', publicUrl: 'http://localhost:8080' }).host).toBe('localhost:8080');
  expect(publicUrlOf({ auth: 'token', publicUrl: 'http://a.test' }).host).toBe('a.test');
});
