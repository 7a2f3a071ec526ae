export interface Settings {
  readonly version: string;
  readonly token: string;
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
