/** What a signed-in person may see. */
interface Access {
  /** Those in which they were found to have the right to list pods. */
  readonly namespaces: readonly string[] | 'all';
  /** Not every namespace has been reviewed yet, so more may follow. */
  readonly isLooking: boolean;
}

/** The answer of `/auth/session`, which tells the page how to sign in and who is signed in. */
export interface Session {
  readonly method: 'token' | 'kubernetes' | 'oidc';
  /** For `oidc`, the only origin at which a sign-in can end. */
  readonly publicUrl?: string | undefined;
  readonly user?: string | undefined;
  /** Absent while there is nothing to show. */
  readonly access?: Access | undefined;
  /** Why there is no user, or nothing for them to see. */
  readonly problem?: { readonly code: string; readonly message: string; readonly next: string } | undefined;
}

/** Why `/auth/callback` sent the browser back without a sign-in. The page words it, so a link cannot. */
export type SignInFailure =
  | 'not-begun'
  | 'denied'
  | 'provider'
  | 'no-username'
  | 'unverified-email'
  | 'system-user'
  | 'bad-groups'
  | 'too-many-groups'
  | 'too-many-attempts';
