import type { SignInFailure } from '@taintmap/api';
import type { Person } from '@taintmap/sources';
import type { ClaimRules } from '../settings.ts';

type Claims = Readonly<Record<string, unknown>>;

function isReserved(name: string): boolean {
  return name.startsWith('system:');
}

/** With no prefix given, the API server puts the issuer before any name but an email address. */
function usernamePrefixOf({ issuerUrl, usernameClaim, usernamePrefix }: ClaimRules): string {
  if (usernamePrefix === '-') return '';
  return usernamePrefix || (usernameClaim === 'email' ? '' : `${issuerUrl}#`);
}

function groupsIn(claims: Claims, claim: string | undefined): readonly string[] | undefined {
  if (!claim) return [];
  const value = claims[claim];
  // The provider says that the groups must be fetched from elsewhere. Going on without them would mislead.
  if (value === undefined && Object.hasOwn(Object(claims['_claim_names']) as object, claim)) return undefined;
  const groups: unknown[] = Array.isArray(value)
    ? value
    : value === undefined || value === null
      ? []
      : [value];
  return groups.every((group) => typeof group === 'string') ? groups : undefined;
}

/** Who an ID token's holder is to an API server with the same `--oidc-*` flags, except for `system:` names. */
export function personOf(claims: Claims, rules: ClaimRules): Person | SignInFailure {
  const name = claims[rules.usernameClaim];
  if (typeof name !== 'string' || name === '') return 'no-username';
  // A provider that leaves the claim out is believed.
  if (rules.usernameClaim === 'email' && 'email_verified' in claims && claims.email_verified !== true)
    return 'unverified-email';
  const username = usernamePrefixOf(rules) + name;
  if (isReserved(username)) return 'system-user';
  const groups = groupsIn(claims, rules.groupsClaim)?.map((group) => (rules.groupsPrefix ?? '') + group);
  if (!groups) return 'bad-groups';
  return { username, groups: [...groups.filter((group) => !isReserved(group)), 'system:authenticated'] };
}
