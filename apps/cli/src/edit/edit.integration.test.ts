import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatTaint } from '@taintmap/core';
import { node, pod } from '@taintmap/core/testing';
import { startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { launch, runCli } from '../testing/built-cli.ts';

let cluster, env;

beforeAll(async () => {
  cluster = await startCluster({ controllerManager: true });
});

beforeEach(() => {
  env = { KUBECONFIG: cluster.kubeconfig, XDG_STATE_HOME: mkdtempSync(join(cluster.folder, 'state-')) };
});

afterAll(() => cluster?.stop());

const run = (line) => runCli(line.split(' '), { env });

async function json(line) {
  const { code, stdout, stderr } = await run(`${line} -o json`);
  return { code, stderr, ...JSON.parse(stdout) };
}

async function taintsByNode(query) {
  const { items } = await cluster.api.get(`/api/v1/nodes?${query}`);
  return items.map(({ spec }) => (spec.taints ?? []).map(formatTaint).toSorted());
}

const taintsOf = async (name) => (await taintsByNode(`fieldSelector=metadata.name=${name}`))[0];

describe('taint', () => {
  it('previews, refuses without --yes, and then has just the listed pods deleted', async () => {
    const tolerations = [{ key: 'x', operator: 'Exists' }];
    await cluster.create([
      node('busy'),
      pod('goes', { node: 'busy' }),
      pod('stays', { node: 'busy', tolerations }),
    ]);
    const evictions = [{ namespace: 'default', name: 'goes', node: 'busy', afterSeconds: 0 }];
    const untouched = { applied: false, id: null, evictions };
    expect(await json('taint nodes busy x:NoExecute --dry-run')).toMatchObject({ code: 0, ...untouched });
    expect(await json('taint nodes busy x:NoExecute')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--yes'),
      ...untouched,
    });
    expect(await taintsOf('busy')).toEqual([]);

    expect(await json('taint nodes busy x:NoExecute --yes --reason test')).toMatchObject({
      code: 0,
      applied: true,
      evictions,
    });
    const deleted = await waitFor('the eviction', async () => {
      const { items } = await cluster.api.get('/api/v1/namespaces/default/pods');
      const names = items.flatMap(({ metadata }) => (metadata.deletionTimestamp ? [metadata.name] : []));
      return names.length > 0 && names;
    });
    expect(deleted).toEqual(['goes']);
    expect((await json('history')).edits).toMatchObject([
      { state: 'applied', context: cluster.context, reason: 'test', changes: [{ node: 'busy', before: [] }] },
    ]);
  });

  it.each([
    'a=2:NoSchedule',
    'a=2:NoSchedule --overwrite',
    'a=9:NoSchedule- c:NoSchedule',
    'a- d:NoExecute-',
    'a=1-',
    'a=2:NoSchedule a-',
    'c=1:NoSchedule c=2:NoSchedule',
    'C.io/_c=1:NoSchedule',
    'c=-1:NoSchedule',
  ])('does as kubectl does with %s', async (specs) => {
    const outcome = async (tool) => {
      await cluster.api.request('DELETE', '/api/v1/nodes/twin');
      await cluster.create([
        node('twin', { taints: ['a=1:NoSchedule', 'a:PreferNoSchedule', 'b:NoSchedule'] }),
      ]);
      const error = /^error: (.*)/m.exec(await tool(`taint nodes twin ${specs}`))?.[1];
      // Of two taints with one key and effect, kubectl prints a Go struct where taintmap names both.
      return {
        error: error?.replace(/^twin: |(?<=same key and effect): .*/g, ''),
        taints: await taintsOf('twin'),
      };
    };
    const kubectl = (line) => cluster.kubectl(...line.split(' ')).catch(({ stderr }) => stderr);
    expect(await outcome(async (line) => (await run(line)).stderr)).toEqual(await outcome(kubectl));
  });

  it('edits the other nodes where one is missing, and ends with 1', async () => {
    await cluster.create([node('present')]);
    expect(await json('taint nodes present absent x:NoSchedule')).toMatchObject({
      code: 1,
      changes: [{ node: 'present' }],
      errors: [{ node: 'absent', message: 'nodes "absent" not found' }],
    });
  });

  it('gives a user who may only read the preview, and no edit', async () => {
    await cluster.create([node('seen')]);
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] }];
    env.KUBECONFIG = (await cluster.addUser('reader', { rules })).kubeconfig;
    expect(await json('taint nodes seen x:NoSchedule --dry-run')).toMatchObject({
      code: 0,
      changes: [{ node: 'seen' }],
    });
    expect(await json('taint nodes seen x:NoSchedule')).toMatchObject({
      code: 1,
      applied: false,
      errors: [{ message: expect.stringContaining('no permission') }],
    });
  });

  it('asks before a NoExecute taint where pods can be seen in one namespace only', async () => {
    await cluster.create([node('dim'), pod('hidden', { namespace: 'private', node: 'dim' })]);
    const rule = (resource) => ({
      apiGroups: [''],
      resources: [resource],
      verbs: ['get', 'list', 'watch', 'patch'],
    });
    const rights = {
      rules: [rule('nodes')],
      namespaceRules: { default: [rule('pods')] },
      namespace: 'default',
    };
    env.KUBECONFIG = (await cluster.addUser('tenant', rights)).kubeconfig;
    const { code, stderr } = await run('taint nodes dim x:NoExecute');
    expect([code, await taintsOf('dim')]).toEqual([1, []]);
    expect(stderr).toContain('where not every pod can be seen');
  });
});

describe('history and undo', () => {
  it('shows a 200-node plan that was killed as interrupted, and restores every node', async () => {
    const fleet = { labels: { pool: 'fleet' }, taints: ['old=1:NoSchedule'] };
    await cluster.create(Array.from({ length: 200 }, (_, index) => node(`fleet-${index}`, fleet)));
    const { child, output, ended } = launch('taint nodes -l pool=fleet new:NoSchedule old-'.split(' '), {
      env,
    });
    child.stderr.on('data', () => output.stderr.includes('[40/200]') && child.kill('SIGKILL'));
    expect((await ended).signal).toBe('SIGKILL');
    const fleetTaints = async () => (await taintsByNode('labelSelector=pool=fleet')).flat();
    expect(new Set(await fleetTaints())).toEqual(new Set(['old=1:NoSchedule', 'new:NoSchedule']));
    expect((await json('history')).edits).toMatchObject([{ state: 'interrupted' }]);

    expect(await json('undo')).toMatchObject({ code: 0, applied: true });
    expect(await fleetTaints()).toEqual(Array.from({ length: 200 }, () => 'old=1:NoSchedule'));
    expect((await json('history')).edits).toMatchObject([{ state: 'applied' }, { state: 'undone' }]);
  });

  it('shows a plan that Ctrl-C stopped as partial, with just the changed nodes in its undo, until it is run again', async () => {
    const labels = { pool: 'halted' };
    await cluster.create(Array.from({ length: 200 }, (_, index) => node(`halted-${index}`, { labels })));
    const { child, output, ended } = launch('taint nodes -l pool=halted x:NoSchedule'.split(' '), { env });
    child.stderr.on('data', () => !child.killed && output.stderr.includes('[1/200]') && child.kill('SIGINT'));
    expect(await ended).toMatchObject({ code: 1, stdout: expect.stringContaining('Cancelled.') });
    const { edits } = await json('history');
    const { changes } = await json('undo --dry-run');
    const tainted = (await taintsByNode('labelSelector=pool=halted')).flat().length;
    expect([edits[0].state, edits[0].changes.length, changes.length]).toEqual(['partial', tainted, tainted]);

    // The same command again is its retry.
    await run('taint nodes -l pool=halted x:NoSchedule --overwrite');
    expect((await json('history')).edits).toMatchObject([
      { retries: edits[0].id },
      { state: 'applied', errors: [] },
    ]);
    await run('undo');
    expect((await taintsByNode('labelSelector=pool=halted')).flat()).toEqual([]);
  });

  it('leaves an edit open to undo when undoing a later one brings its value back', async () => {
    await cluster.create([node('layered')]);
    const first = await json('taint nodes layered team=a:NoSchedule');
    const second = await json('taint nodes layered team=b:NoSchedule --overwrite');
    expect(await run(`undo ${first.id}`)).toMatchObject({
      stdout: expect.stringContaining('Nothing was left to reverse'),
      stderr: expect.stringContaining(`Edit ${second.id} has given the taint another value`),
    });
    await run(`undo ${second.id}`);
    expect(await taintsOf('layered')).toEqual(['team=a:NoSchedule']);
    expect(await json('undo')).toMatchObject({ code: 0, applied: true });
    expect(await taintsOf('layered')).toEqual([]);
  });

  it('holds the edits of processes that ran at once, and undoes one alone', async () => {
    await cluster.create([node('shared')]);
    const keys = ['a', 'b', 'c', 'd', 'e'];
    const ids = (await Promise.all(keys.map((key) => json(`taint nodes shared ${key}:NoSchedule`)))).map(
      ({ id }) => id,
    );
    expect((await json('history')).edits.map(({ id }) => id).toSorted()).toEqual(ids.toSorted());
    expect((await run(`undo ${ids[2]}`)).code).toBe(0);
    expect(await taintsOf('shared')).toEqual(['a', 'b', 'd', 'e'].map((key) => `${key}:NoSchedule`));
    expect(await run(`undo ${ids[2]}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('already undone'),
    });
  });

  it('does not undo an older edit unasked when the newest is damaged', async () => {
    await cluster.create([node('torn')]);
    await run('taint nodes torn first:NoSchedule');
    const { id } = await json('taint nodes torn second:NoSchedule');
    const file = join(env.XDG_STATE_HOME, 'taintmap/history', `${id}.jsonl`);
    writeFileSync(file, 'not JSON\n');
    expect(await json('history')).toMatchObject({
      code: 0,
      edits: [{ state: 'applied' }],
      damaged: [{ file }],
    });
    expect(await run('undo')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('may be a newer edit'),
    });
    expect(await taintsOf('torn')).toHaveLength(2);
    expect(readFileSync(file, 'utf8')).toBe('not JSON\n');
  });

  it('never undoes an edit in another cluster that has the same context and node names', async () => {
    await cluster.create([node('namesake')]);
    const { id } = await json('taint nodes namesake x:NoSchedule');
    const other = await startCluster();
    try {
      await other.create([node('namesake', { taints: ['x:NoSchedule'] })]);
      env.KUBECONFIG = other.kubeconfig;
      expect(await run(`undo ${id}`)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('another cluster'),
      });
      expect(await run('undo')).toMatchObject({ code: 2, stderr: expect.stringContaining('no edit') });
      await run('taint nodes namesake y:NoSchedule');
      const { stdout } = await run('history');
      for (const { context, server } of [cluster, other])
        expect(stdout).toContain(`${context} at ${server}, cluster `);
    } finally {
      await other.stop();
    }
  });
});
