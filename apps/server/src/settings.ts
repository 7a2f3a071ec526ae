/** Named as the API server's `--oidc-*` flags are. */
export interface ClaimRules {
  readonly issuerUrl: string;
  readonly usernameClaim: string;
  readonly usernamePrefix?: string | undefined;
  readonly groupsClaim?: string | undefined;
  readonly groupsPrefix?: string | undefined;
}

export interface OidcSettings extends ClaimRules {
  readonly method: 'oidc';
  /** The origin at which browsers reach the server. */
  readonly publicUrl: string;
  readonly clientId: string;
  readonly clientSecret?: string | undefined;
  readonly scopes: readonly string[];
  /** PEM certificates that are trusted for the provider, in place of the system's. */
  readonly ca?: string | undefined;
  readonly cookieSecret: string;
}

export type SignInSettings = { readonly method: 'kubernetes' } | OidcSettings;

export interface Settings {
  readonly version: string;
  /** With `signIn`, it opens only /metrics. */
  readonly token: string;
  /** Absent for `--auth token`. */
  readonly signIn?: SignInSettings | undefined;
  /** Whether the Pending metric is split by namespace. */
  readonly metricsNamespaceLabel?: boolean | undefined;
  /** Names that a request's Host and Origin may hold, beside those of loopback. */
  readonly allowedHosts: readonly string[];
  readonly readOnly: boolean;
  readonly uploads: boolean;
  /** Whether changes to the cluster go into the timeline. */
  readonly record: boolean;
  /** The most bytes that a raw body may hold. */
  readonly maxUploadBytes: number;
  readonly poolLabels: readonly string[];
  readonly kubernetesVersion?: string;
  /** The context that holds Cluster API's objects, for the commands that change them. */
  readonly managementContext?: string | undefined;
  /** The folder of the built web app. */
  readonly webRoot: string;
}
