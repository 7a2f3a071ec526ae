import { expect, test } from 'vitest';
import { personOf } from './claims.ts';

const RULES = { issuerUrl: 'https://id.test', usernameClaim: 'sub', groupsClaim: 'groups' };
const EMAIL = { usernameClaim: 'email' };

test.each([
  ['the issuer is the default prefix', {}, { sub: 'a' }, 'https://id.test#a'],
  ['an empty prefix is no choice', { usernamePrefix: '' }, { sub: 'a' }, 'https://id.test#a'],
  ['a dash is no prefix', { usernamePrefix: '-' }, { sub: 'a' }, 'a'],
  ['an email has no default prefix', EMAIL, { email: 'a@b.test' }, 'a@b.test'],
  ['an email takes a given one', { ...EMAIL, usernamePrefix: 'o:' }, { email: 'a@b.test' }, 'o:a@b.test'],
  [
    'only the email claim must be verified',
    { usernamePrefix: '-' },
    { sub: 'a', email_verified: false },
    'a',
  ],
  [
    'a prefix makes a system name harmless',
    { usernamePrefix: 'o:' },
    { sub: 'system:admin' },
    'o:system:admin',
  ],
])('%s', (_, rules, claims, username) => {
  expect(personOf(claims, { ...RULES, ...rules })).toEqual({ username, groups: ['system:authenticated'] });
});

test.each([
  [{}, {}, 'no-username'],
  [{}, { sub: 7 }, 'no-username'],
  [EMAIL, { email: 'a@b.test', email_verified: false }, 'unverified-email'],
  [EMAIL, { email: 'a@b.test', email_verified: 'true' }, 'unverified-email'],
  [EMAIL, { email: 'system:kube-scheduler' }, 'system-user'],
  [{ usernamePrefix: '-' }, { sub: 'system:admin' }, 'system-user'],
  [{ usernamePrefix: 'sys' }, { sub: 'tem:admin' }, 'system-user'],
  [{}, { sub: 'a', groups: ['a', 1] }, 'bad-groups'],
  [{}, { sub: 'a', _claim_names: { groups: 'elsewhere' } }, 'bad-groups'],
])('with %j, %j is refused as %s', (rules, claims, failure) => {
  expect(personOf(claims, { ...RULES, ...rules })).toBe(failure);
});

test.each([
  ['one group may come alone', {}, 'a', ['a']],
  ['system groups are dropped', {}, ['system:masters', 'a'], ['a']],
  ['also where the prefix completes one', { groupsPrefix: 'system' }, [':masters', 'a'], ['systema']],
  ['a dash is an ordinary prefix of groups', { groupsPrefix: '-' }, ['a'], ['-a']],
  ['no claim is read unless one is named', { groupsClaim: undefined }, ['a'], []],
])('%s', (_, rules, groups, expected) => {
  const person = personOf({ sub: 'a', groups }, { ...RULES, ...rules });
  expect(person.groups).toEqual([...expected, 'system:authenticated']);
});
