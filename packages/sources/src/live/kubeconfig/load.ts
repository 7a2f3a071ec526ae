import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { compareText, UserError, type Destination } from '@taintmap/core';
import { parseKubeconfig, type ContextEntry, type KubeconfigFile } from './parse.ts';

export interface KubeconfigOptions {
  /** The path that `--kubeconfig` gave. */
  readonly kubeconfig?: string;
  /** The process's own unless given. */
  readonly env?: NodeJS.ProcessEnv;
  /** Where a pod has its service account's files. */
  readonly serviceAccountFolder?: string;
}

export interface KubeContext {
  readonly name: string;
  readonly server: string | undefined;
  readonly namespace: string | undefined;
}

export interface Kubeconfig {
  /** Sorted by name. */
  readonly contexts: readonly KubeContext[];
  /** Absent when no file sets one. It may name a context that does not exist. */
  readonly current: string | undefined;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const IN_CLUSTER = 'in-cluster';

function readFile(path: string, isRequired: boolean): KubeconfigFile[] {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT' && !isRequired) return [];
    throw new UserError(
      'bad-kubeconfig',
      `The kubeconfig ${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}.`,
      'Check the path and its permissions, or name another file with --kubeconfig.',
      { cause },
    );
  }
  return [parseKubeconfig(text, path)];
}

function inCluster(env: NodeJS.ProcessEnv, folder: string): KubeconfigFile | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const [tokenFile, namespaceFile] = [join(folder, 'token'), join(folder, 'namespace')];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  const namespace = existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const name = env.TAINTMAP_CLUSTER_NAME || IN_CLUSTER;
  const inPod = { isNamed: Boolean(env.TAINTMAP_CLUSTER_NAME) };
  return {
    current: name,
    contexts: new Map([[name, { name, cluster: IN_CLUSTER, user: IN_CLUSTER, namespace, inPod }]]),
    clusters: new Map([
      [IN_CLUSTER, { server, authority: { base64: undefined, file: join(folder, 'ca.crt') } }],
    ]),
    users: new Map([[IN_CLUSTER, { tokenFile }]]),
  };
}

/** kubectl's rule: the first file to set the current context, or to use a name, wins. */
function merge(files: readonly KubeconfigFile[]): KubeconfigFile {
  const lastFirst = files.toReversed();
  return {
    current: files.find((file) => file.current)?.current,
    contexts: new Map(lastFirst.flatMap((file) => [...file.contexts])),
    clusters: new Map(lastFirst.flatMap((file) => [...file.clusters])),
    users: new Map(lastFirst.flatMap((file) => [...file.users])),
  };
}

/** The files that were named in place of ~/.kube/config. */
function namedPaths({ kubeconfig, env = process.env }: KubeconfigOptions): string[] | undefined {
  if (kubeconfig) return [kubeconfig];
  return env.KUBECONFIG ? env.KUBECONFIG.split(delimiter).filter(Boolean) : undefined;
}

/** A command may be pasted in another folder, and in a shell with another KUBECONFIG. */
export function destinationOf(options: KubeconfigOptions, { name, inPod }: ContextEntry): Destination {
  if (inPod) return { context: inPod.isNamed ? name : undefined };
  const paths = namedPaths(options)?.map((path) => resolve(path)) ?? [];
  if (paths.length > 1) return { context: name, kubeconfigList: paths.join(delimiter) };
  return { context: name, kubeconfig: paths[0] };
}

/** `--kubeconfig`, else the files in KUBECONFIG, else ~/.kube/config; failing those, a pod's service account. */
export function mergedKubeconfig(options: KubeconfigOptions): KubeconfigFile {
  const { kubeconfig, env = process.env, serviceAccountFolder = SERVICE_ACCOUNT } = options;
  const paths = namedPaths(options) ?? [join(env.HOME || homedir(), '.kube', 'config')];
  const merged = merge(paths.flatMap((path) => readFile(path, Boolean(kubeconfig))));
  if (merged.contexts.size > 0 || merged.current) return merged;
  const account = inCluster(env, serviceAccountFolder);
  if (account) return account;
  throw new UserError(
    kubeconfig ? 'bad-kubeconfig' : 'no-kubeconfig',
    kubeconfig
      ? `The kubeconfig ${kubeconfig} has no context.`
      : `No kubeconfig with a context was found at ${paths.join(' or ')}.`,
    'Name one with --kubeconfig or KUBECONFIG, read files with -f, or try --demo.',
  );
}

/** The contexts as kubectl sees them, without their credentials. Throws a `UserError` when there are none. */
export function loadKubeconfig(options: KubeconfigOptions = {}): Kubeconfig {
  const { contexts, clusters, current } = mergedKubeconfig(options);
  return {
    current,
    contexts: [...contexts.values()]
      .map(({ name, cluster, namespace }) => ({
        name,
        server: clusters.get(cluster)?.server?.replace(/\/\/[^/]*@/, '//'),
        namespace,
      }))
      .toSorted((a, b) => compareText(a.name, b.name)),
  };
}
