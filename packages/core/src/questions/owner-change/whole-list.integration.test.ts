import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { poolsOf } from '../../providers/pools/index.ts';
import { parseTaintInput } from '../../simulation/plan/index.ts';
import { node, viewOf } from '../../testing/index.ts';
import { ownerChange } from './owner-change.ts';

/** Stands in for gcloud and az: it shows the pool in POOL, or fails without one, and records an update. */
const STAND_IN = `#!/bin/sh
if [ "$3" = update ]; then printf '%s\\n' "$@" > "$HOME/update"; exit; fi
[ "\${POOL+set}" ] && printf %s "$POOL"
`;

/** Runs what `wholeListCommand` wrote, with the real jq. Gives the update's arguments, or undefined where the command failed without making one. */
function paste({ labels, providerID, context }, edit, realPool) {
  const member = node('a', { labels, taints: ['gpu=a100:NoSchedule'] });
  const [pool] = poolsOf(viewOf([{ ...member, spec: { ...member.spec, providerID } }]));
  const { command } = ownerChange({ pool, changes: parseTaintInput(edit).changes, destination: { context } });
  const home = mkdtempSync(join(tmpdir(), 'taintmap-cloud-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const tool of ['gcloud', 'az']) writeFileSync(join(home, tool), STAND_IN, { mode: 0o700 });
  const POOL = typeof realPool === 'object' ? JSON.stringify(realPool) : realPool;
  const env = { HOME: home, PATH: home + delimiter + process.env.PATH, POOL };
  const { status, stderr } = spawnSync('sh', ['-c', command], { env, encoding: 'utf8' });
  const record = join(home, 'update');
  expect(existsSync(record), stderr).toBe(status === 0);
  return status === 0 ? readFileSync(record, 'utf8').trim().split('\n').slice(3) : undefined;
}

describe('gcloud', () => {
  const GKE = { labels: { 'cloud.google.com/gke-nodepool': 'gpu' }, context: 'gke_shop_europe-west1_prod' };
  const GPU = { key: 'gpu', value: 'a100', effect: 'NO_SCHEDULE' };
  const holding = (...taints) => ({ config: { taints } });

  it('keeps a start-up taint that no node shows', () => {
    const real = holding(GPU, { key: 'agent.io/not-ready', effect: 'NO_EXECUTE' });
    expect(paste(GKE, 'hold=on:PreferNoSchedule', real)).toEqual([
      'gpu',
      '--cluster=prod',
      '--location=europe-west1',
      '--project=shop',
      '--node-taints=gpu=a100:NoSchedule,agent.io/not-ready=:NoExecute,hold=on:PreferNoSchedule',
    ]);
  });

  it.each([
    ['overwrites a value', 'gpu=h100:NoSchedule', holding(GPU), 'gpu=h100:NoSchedule'],
    ['removes only that key', 'gpu-', holding(GPU, { ...GPU, key: 'gpu2' }), 'gpu2=a100:NoSchedule'],
    ['takes a dot for a dot', 'g.u=1:NoSchedule', holding(GPU), 'gpu=a100:NoSchedule,g.u=1:NoSchedule'],
    ['clears the last taint', 'gpu-', holding(GPU), ''],
    ['adds no taint that only the nodes have', 'hold:NoSchedule', { config: {} }, 'hold=:NoSchedule'],
  ])('%s', (_, edit, real, list) => {
    expect(paste(GKE, edit, real).at(-1)).toBe(`--node-taints=${list}`);
  });

  it.each([
    ['the read fails', undefined],
    ['the read gives nothing', ''],
    ['the read gives no JSON', 'Please log in'],
    ['an effect is unknown', holding({ key: 'a', effect: 'EFFECT_UNSPECIFIED' })],
    ['a key would be there twice', holding({ key: 'hold', effect: 'NO_EXECUTE' })],
  ])('writes nothing when %s', (_, real) => {
    expect(paste(GKE, 'hold:NoSchedule', real)).toBeUndefined();
  });
});

describe('az', () => {
  const AKS = {
    labels: {
      'kubernetes.azure.com/agentpool': 'gpu',
      'kubernetes.azure.com/cluster': 'MC_shop_prod_westeurope',
    },
    providerID: 'azure:///subscriptions/1234/resourceGroups/mc/providers/vm/0',
  };

  it("keeps a taint that no node shows, in the nodes' own subscription", () => {
    expect(paste(AKS, 'gpu-', { nodeTaints: ['gpu=a100:NoSchedule', 'agent=starting:NoExecute'] })).toEqual([
      '--resource-group=shop',
      '--cluster-name=prod',
      '--name=gpu',
      '--subscription=1234',
      '--node-taints=agent=starting:NoExecute',
    ]);
  });

  it('adds to a pool that has none', () => {
    expect(paste(AKS, 'a=b:NoSchedule', { nodeTaints: null }).at(-1)).toBe('--node-taints=a=b:NoSchedule');
  });

  it('writes nothing when the read fails', () => {
    expect(paste(AKS, 'gpu-', undefined)).toBeUndefined();
  });
});
