import { execFileSync } from 'node:child_process';
import { formatTaint } from '@taintmap/core';
import { node } from '@taintmap/core/testing';
import { findBinaries } from '@taintmap/test-cluster';

/** Three nodes with the label `pool=NAME`. */
export const pool = (name, options = {}) =>
  [1, 2, 3].map((index) => node(`${name}-${index}`, { labels: { pool: name }, ...options }));

export async function taintsIn(cluster, name) {
  const { items } = await cluster.api.get(`/api/v1/nodes?labelSelector=pool=${name}`);
  return items.map(({ spec }) => (spec.taints ?? []).map(formatTaint).toSorted().join(' '));
}

/** Creates the objects before the server reads the cluster, and opens the page. */
export async function open({ cluster, serve, page }, objects, ...flags) {
  await cluster.create(objects);
  const server = await serve('--kubeconfig', cluster.kubeconfig, ...flags);
  await page.goto(server.link());
  return server;
}

export function runInShell(cluster, commands) {
  const env = {
    PATH: `${findBinaries()}:${process.env.PATH}`,
    HOME: cluster.folder,
    KUBECONFIG: cluster.kubeconfig,
  };
  execFileSync('sh', ['-ec', commands], { env });
}
