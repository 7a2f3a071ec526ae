import { startCluster } from '@taintmap/test-cluster';
import { test } from './test.ts';

/**
 * A `test` whose cases share one real control plane. It takes the options of `startCluster`, and `objects`,
 * which exist before the first case. Call it once in a file: the control plane stops when the file ends.
 */
export function testOnCluster({ objects = [], ...options } = {}) {
  return test.extend({
    cluster: [
      // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const cluster = await startCluster(options);
        try {
          await cluster.create(objects);
          await use(cluster);
        } finally {
          await cluster.stop();
        }
      },
      { scope: 'worker', timeout: 240_000 },
    ],

    /** A fresh server with the admin's rights, with the page open on it. */
    live: async ({ cluster, serve, page }, use) => {
      const server = await serve('--kubeconfig', cluster.kubeconfig);
      await page.goto(server.link());
      await use(server);
    },
  });
}
