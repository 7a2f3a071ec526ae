import { readFileSync } from 'node:fs';
import { listed, UserError, type Destination } from '@taintmap/core';
import { destinationOf, mergedKubeconfig, type KubeconfigOptions } from './load.ts';
import type { ClusterEntry, PemSource, UserEntry } from './parse.ts';

/** One context, checked and ready to connect to. */
export interface Target {
  readonly context: string;
  readonly destination: Destination;
  readonly namespace: string | undefined;
  /** Those of this user's contexts on this cluster: where to look when namespaces may not be listed. */
  readonly knownNamespaces: readonly string[];
  readonly url: URL;
  /** The address to show: with any path, and without a password or a last slash. */
  readonly server: string;
  readonly cluster: ClusterEntry;
  readonly authority: Buffer | undefined;
  readonly user: UserEntry;
}

export function badContext(context: string, cause: string): UserError {
  return new UserError(
    'bad-kubeconfig',
    `The context "${context}" ${cause}.`,
    'Mend it in the kubeconfig, or choose another with --context.',
  );
}

export function readContextFile(context: string, path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw badContext(
      context,
      `names ${path}, which cannot be read (${(error as NodeJS.ErrnoException).code})`,
    );
  }
}

export function readPem(context: string, source: PemSource | undefined): Buffer | undefined {
  if (source?.base64) return Buffer.from(source.base64, 'base64');
  return source?.file ? readContextFile(context, source.file) : undefined;
}

function urlOf(context: string, cluster: ClusterEntry, user: UserEntry): URL {
  const { server } = cluster;
  if (!server) throw badContext(context, 'has a cluster with no server');
  // kubectl takes a bare host and port as plain HTTP, unless something about TLS is set.
  const scheme = cluster.authority || cluster.insecure || user.certificate ? 'https' : 'http';
  const address = server.includes('://') ? server : `${scheme}://${server}`;
  if (!URL.canParse(address) || !/^https?:/i.test(address))
    throw badContext(context, `has the server "${server}", which is not an http or https address`);
  return new URL(address);
}

export function resolveTarget(options: KubeconfigOptions, wanted: string | undefined): Target {
  const { contexts, clusters, users, current } = mergedKubeconfig(options);
  const name = wanted || current;
  const context = name === undefined ? undefined : contexts.get(name);
  if (name === undefined || !context) {
    const names = listed([...contexts.keys()].toSorted(), 8);
    throw new UserError(
      'bad-kubeconfig',
      name ? `The kubeconfig has no context named "${name}".` : 'The kubeconfig has no current context.',
      names ? `Choose one with --context. It has ${names}.` : 'Add one with `kubectl config set-context`.',
    );
  }
  const cluster = clusters.get(context.cluster);
  if (!cluster)
    throw badContext(name, `names the cluster "${context.cluster}", which is not in the kubeconfig`);
  if (cluster.insecure && cluster.authority)
    throw badContext(name, 'sets both a certificate authority and insecure-skip-tls-verify');
  const user = users.get(context.user ?? '') ?? {};
  const url = urlOf(name, cluster, user);
  if (context.user && !users.has(context.user) && url.protocol === 'https:')
    throw badContext(name, `names the user "${context.user}", who is not in the kubeconfig`);
  return {
    context: name,
    destination: destinationOf(options, context),
    namespace: context.namespace,
    knownNamespaces: [...contexts.values()]
      .filter((other) => other.cluster === context.cluster && other.user === context.user)
      .map(({ namespace = 'default' }) => namespace),
    url,
    server: url.origin + url.pathname.replace(/\/+$/, ''),
    cluster,
    authority: readPem(name, cluster.authority),
    // Like kubectl, send no credentials in the clear.
    user: url.protocol === 'https:' ? user : { impersonation: user.impersonation },
  };
}
