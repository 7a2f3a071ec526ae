import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubeconfigFor, startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { openLive } from '../index.ts';
import { startFaultProxy } from './fault-proxy.ts';
import { freshList, heldBy } from './fresh-list.ts';

/** Only waits that follow a failure are short, so a busy machine causes no failure by itself. */
const QUICK = { firstRetry: 50, lastRetry: 400, poll: 100, pluginRest: 100 };

export const node = (name, spec = {}) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name }, spec });

export const pod = (name, namespace = 'default', spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace },
  spec: { containers: [{ name: 'app', image: 'app' }], ...spec },
});

/** One control plane for a test file. What a test opens through it is closed when that test ends. */
export function useRig(options?) {
  const rig = {
    cluster: undefined,

    file(text, mode = 0o600) {
      const path = join(rig.cluster.folder, randomUUID());
      writeFileSync(path, text, { mode });
      return path;
    },

    /** The admin's, with other fields for the cluster or another user. */
    kubeconfig(entry = {}, user = { token: rig.cluster.token }, namespace?) {
      const { context, server, caFile } = rig.cluster;
      return rig.file(
        kubeconfigFor(context, { server, 'certificate-authority': caFile, ...entry }, user, namespace),
      );
    },

    async proxy(user?) {
      const proxy = await startFaultProxy(rig.cluster);
      onTestFinished(() => proxy.close());
      return { ...proxy, kubeconfig: rig.kubeconfig({ server: proxy.server }, user) };
    },

    open(kubeconfig, { timing, ...rest } = {}) {
      const env = { PATH: process.env.PATH, KUBERC: 'off' };
      const source = openLive({ kubeconfig, env, watch: true, timing: { ...QUICK, ...timing }, ...rest });
      onTestFinished(() => source.close());
      return source;
    },

    async load(kubeconfig, options?) {
      const source = rig.open(kubeconfig, options);
      await source.loaded();
      return source;
    },

    /** Waits for the source to be live and to hold exactly what a fresh list does. */
    async expectCurrent(source, kinds?) {
      await reach(source, 'live');
      const fresh = await freshList(rig.cluster, kinds);
      await expect.poll(() => heldBy(source), { timeout: 90_000, interval: 200 }).toEqual(fresh);
    },
  };
  beforeAll(async () => {
    rig.cluster = await startCluster(options);
  });
  afterAll(() => rig.cluster?.stop());
  return rig;
}

/** The status, once the source is in that state, and has a problem of that code if one is given. */
export function reach(source, state, code?) {
  return waitFor(`the source to be ${state} ${code ?? ''}`, () => {
    const status = source.status();
    return status.freshness.state === state && (!code || status.freshness.problem.code === code) && status;
  });
}
