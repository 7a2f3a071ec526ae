import { dirname, resolve } from 'node:path';
import { isObject, kubectl, UserError } from '@taintmap/core';
import { boolYaml11Tag, CORE_SCHEMA, loadAll, mergeTag } from 'js-yaml';

export interface ContextEntry {
  readonly name: string;
  readonly cluster: string;
  readonly user: string | undefined;
  readonly namespace: string | undefined;
  /** A pod's own cluster. Unless it was given a name, it has one that no kubeconfig has. */
  readonly inPod?: { readonly isNamed: boolean };
}

/** PEM text that is given in place or as a file. */
export interface PemSource {
  readonly base64: string | undefined;
  readonly file: string | undefined;
}

export interface ClusterEntry {
  readonly server: string | undefined;
  readonly authority?: PemSource;
  readonly insecure?: boolean;
  readonly serverName?: string;
  readonly proxyUrl?: string;
  readonly disableCompression?: boolean;
  /** What the cluster's entry holds for a credential plugin. */
  readonly pluginConfig?: unknown;
}

export interface ExecEntry {
  readonly apiVersion: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly installHint: string | undefined;
  readonly provideClusterInfo: boolean;
  readonly interactiveMode: string | undefined;
}

export interface AuthProviderEntry {
  readonly name: string;
  readonly config: Readonly<Record<string, string | undefined>>;
  /** The kubeconfig and the entry under its `users` that this is from. */
  readonly file: string;
  readonly user: string;
}

export interface UserEntry {
  readonly token?: string;
  readonly tokenFile?: string;
  readonly basic?: string;
  readonly certificate?: PemSource;
  readonly key?: PemSource;
  readonly exec?: ExecEntry;
  readonly authProvider?: AuthProviderEntry;
  /** The `Impersonate-*` headers. */
  readonly impersonation?: Readonly<Record<string, string[]>>;
}

export interface KubeconfigFile {
  readonly current: string | undefined;
  readonly contexts: ReadonlyMap<string, ContextEntry>;
  readonly clusters: ReadonlyMap<string, ClusterEntry>;
  readonly users: ReadonlyMap<string, UserEntry>;
}

type Raw = Readonly<Record<string, unknown>>;

const SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag);

const textOf = (value: unknown): string | undefined =>
  typeof value === 'number' ? String(value) : (typeof value === 'string' && value) || undefined;
const objectOf = (value: unknown): Raw => (isObject(value) ? value : {});
const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
const textsOf = (value: unknown): string[] => listOf(value).map((item) => textOf(item) ?? '');

/** A relative path starts from the folder of the file that names it. */
function pathOf(value: unknown, folder: string): string | undefined {
  const path = textOf(value);
  return path && resolve(folder, path);
}

function pemOf(raw: Raw, field: string, folder: string): PemSource | undefined {
  const source = { base64: textOf(raw[`${field}-data`]), file: pathOf(raw[field], folder) };
  return (source.base64 ?? source.file) ? source : undefined;
}

function readCluster(raw: Raw, folder: string): ClusterEntry {
  const extensions = listOf(raw.extensions).map(objectOf);
  return {
    server: textOf(raw.server),
    authority: pemOf(raw, 'certificate-authority', folder),
    insecure: raw['insecure-skip-tls-verify'] === true,
    serverName: textOf(raw['tls-server-name']),
    proxyUrl: textOf(raw['proxy-url']),
    disableCompression: raw['disable-compression'] === true,
    pluginConfig: extensions.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}

function readExec(raw: Raw, folder: string): ExecEntry {
  const command = textOf(raw.command) ?? '';
  const env = listOf(raw.env).map(objectOf);
  return {
    apiVersion: textOf(raw.apiVersion) ?? '',
    // A bare name is looked up on PATH.
    command: /[/\\]/.test(command) ? resolve(folder, command) : command,
    args: textsOf(raw.args),
    env: Object.fromEntries(env.map(({ name, value }) => [textOf(name) ?? '', textOf(value) ?? ''])),
    installHint: textOf(raw.installHint),
    provideClusterInfo: raw.provideClusterInfo === true,
    interactiveMode: textOf(raw.interactiveMode),
  };
}

function readImpersonation(raw: Raw): Record<string, string[]> {
  const headers = [
    ['Impersonate-User', [raw.as]],
    ['Impersonate-Uid', [raw['as-uid']]],
    ['Impersonate-Group', raw['as-groups']],
    ...Object.entries(objectOf(raw['as-user-extra'])).map(
      ([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values] as const,
    ),
  ] as const;
  // Node writes a header's characters as single bytes, and the API server reads them as UTF-8.
  const encoded = (values: unknown): string[] =>
    textsOf(values).flatMap((value) => (value ? [Buffer.from(value).toString('latin1')] : []));
  return Object.fromEntries(
    headers
      .map(([name, values]) => [name, encoded(values)] as const)
      .filter(([, values]) => values.length > 0),
  );
}

function readAuthProvider(raw: Raw, file: string, user: string): AuthProviderEntry {
  const settings = Object.entries(objectOf(raw.config)).map(([key, value]) => [key, textOf(value)] as const);
  return { name: textOf(raw.name) ?? '', config: Object.fromEntries(settings), file, user };
}

function readUser(raw: Raw, name: string, file: string): UserEntry {
  const folder = dirname(file);
  const username = textOf(raw.username);
  const provider = raw['auth-provider'];
  return {
    token: textOf(raw.token),
    tokenFile: pathOf(raw.tokenFile, folder),
    basic: username && `${username}:${textOf(raw.password) ?? ''}`,
    certificate: pemOf(raw, 'client-certificate', folder),
    key: pemOf(raw, 'client-key', folder),
    exec: isObject(raw.exec) ? readExec(raw.exec, folder) : undefined,
    authProvider: isObject(provider) ? readAuthProvider(provider, file, name) : undefined,
    impersonation: readImpersonation(raw),
  };
}

function malformed(path: string, cause: string): UserError {
  return new UserError(
    'bad-kubeconfig',
    `The kubeconfig ${path} ${cause}.`,
    `Mend the file, or name another with --kubeconfig. \`${kubectl({ kubeconfig: resolve(path) }, 'config', 'view')}\` checks it.`,
  );
}

export function parseDocument(text: string, path: string): unknown {
  try {
    return loadAll(text, { schema: SCHEMA, json: true })[0] ?? {};
  } catch (error) {
    // The parser's own message quotes the lines around the fault, which may hold a token or a key.
    const { mark } = error as { mark?: { line: number } };
    throw malformed(path, `is not valid YAML${mark ? ` (line ${mark.line + 1})` : ''}`);
  }
}

export function parseKubeconfig(text: string, path: string): KubeconfigFile {
  const root = parseDocument(text, path);
  if (!isObject(root) || (root.kind ?? 'Config') !== 'Config') throw malformed(path, 'is not of kind Config');
  const folder = dirname(resolve(path));
  const section = <T>(what: string, read: (raw: Raw, name: string) => T): Map<string, T> => {
    const items = root[`${what}s`] ?? [];
    if (!Array.isArray(items)) throw malformed(path, `has no list under "${what}s"`);
    const entries = new Map<string, T>();
    for (const item of items.map(objectOf)) {
      const name = textOf(item.name) ?? '';
      if (entries.has(name)) throw malformed(path, `has two ${what}s named "${name}"`);
      entries.set(name, read(objectOf(item[what]), name));
    }
    return entries;
  };
  return {
    current: textOf(root['current-context']),
    contexts: section('context', (raw, name) => ({
      name,
      cluster: textOf(raw.cluster) ?? '',
      user: textOf(raw.user),
      namespace: textOf(raw.namespace),
    })),
    clusters: section('cluster', (raw) => readCluster(raw, folder)),
    users: section('user', (raw, name) => readUser(raw, name, resolve(path))),
  };
}
