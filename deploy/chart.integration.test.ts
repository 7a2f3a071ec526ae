import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { KINDS } from '@taintmap/core';
import { demoObjects } from '@taintmap/sources/demo';
import { openLive } from '@taintmap/sources/live';
import { binaryFolder, kubeconfigFor, startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveCli } from '../apps/cli/src/testing/built-cli.ts';
import { VERSION } from '../apps/cli/src/version.ts';
import { startTestServer } from '../apps/server/src/testing/test-server.ts';

const CHART = join(import.meta.dirname, 'helm/taintmap');
const ACCOUNT = 'system:serviceaccount:tools:taintmap';
const OPTIONS =
  'clusterName=prod,ingress.enabled=true,ingress.host=team.example,serviceMonitor.enabled=true,alerts.enabled=true';
const folder = mkdtempSync(join(tmpdir(), 'taintmap-chart-'));
let cluster;

function helm(...args) {
  const env = { HOME: folder, KUBECONFIG: cluster.kubeconfig, PATH: `${process.env.PATH}:${binaryFolder()}` };
  return promisify(execFile)('helm', [...args, '--namespace', 'tools'], { env });
}

const get = async (kind, name = 'taintmap') =>
  JSON.parse(await cluster.kubectl('get', '-n', 'tools', kind, name, '-o', 'json'));
const tokenInSecret = async () => atob((await get('secret')).data.token);

beforeAll(async () => {
  const rules = [{ level: 'Metadata', users: [ACCOUNT], omitStages: ['RequestReceived'] }];
  writeFileSync(
    join(folder, 'policy.json'),
    JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }),
  );
  const flags = [`--audit-policy-file=${folder}/policy.json`, `--audit-log-path=${folder}/audit.log`];
  cluster = await startCluster({ apiServer: { flags } });
  for (const kind of ['ServiceMonitor', 'PrometheusRule'])
    await cluster.installCustomKind({ apiVersion: 'monitoring.coreos.com/v1', kind, namespaced: true });
  await cluster.create(demoObjects(Date.now()));
  await cluster.kubectl('create', 'namespace', 'tools');
  await cluster.kubectl('label', 'namespace', 'tools', 'pod-security.kubernetes.io/enforce=restricted');
  await helm('install', 'taintmap', CHART, '--set', OPTIONS);
});

afterAll(async () => {
  await cluster?.stop();
  rmSync(folder, { recursive: true });
});

test('the role can list and watch exactly what taintmap reads', async () => {
  const { rules } = await get('clusterrole', 'taintmap-tools');
  const granted = rules.flatMap(({ apiGroups, resources, resourceNames, verbs }) =>
    resources.map((resource) => `${verbs.join()} ${resource}.${apiGroups.join()} ${resourceNames}`),
  );
  const read = Object.values(KINDS).map(
    ({ group, resource, only }) => `list,watch ${resource}.${group} ${only?.name}`,
  );
  expect(granted.toSorted()).toEqual(read.toSorted());
});

test("the pod runs this version's image, and the restricted Pod Security standard admits it", async () => {
  const { spec } = (await get('deployment')).spec.template;
  const pod = await cluster.api.post('/api/v1/namespaces/tools/pods?dryRun=All', {
    metadata: { name: 'p' },
    spec,
  });
  expect(pod.spec.containers).toMatchObject([
    { image: `taintmap:${VERSION}`, securityContext: { readOnlyRootFilesystem: true } },
  ]);
});

test('the Ingress, the ServiceMonitor and the alert rules are there only when asked for', async () => {
  const [{ args }] = (await get('deployment')).spec.template.spec.containers;
  expect(args).toContain(`--allowed-host=${(await get('ingress')).spec.rules[0].host}`);
  expect((await get('servicemonitor')).spec.endpoints[0].authorization.credentials.name).toBe('taintmap');
  expect((await get('prometheusrule')).spec.groups[0].rules.length).toBeGreaterThan(0);
  const { stdout } = await helm('template', CHART, '--set', 'token.existingSecret=mine');
  expect(stdout).not.toMatch(/^kind: (?:Ingress|ServiceMonitor|PrometheusRule|Secret)$/m);
});

test('an upgrade keeps the token', async () => {
  const token = await tokenInSecret();
  await helm('upgrade', 'taintmap', CHART, '--set', `${OPTIONS},replicas=3,tolerations[0].operator=Exists`);
  expect((await get('deployment')).spec).toMatchObject({
    replicas: 3,
    template: { spec: { tolerations: [{}] } },
  });
  expect(await tokenInSecret()).toBe(token);
});

test.each([
  ['replica=2', 'replica'],
  ['allowedHosts[0]=https://team.example', 'allowedHosts'],
  ['ingress.enabled=true', 'ingress.host'],
])('the value %s is refused', async (value, words) => {
  await expect(helm('template', CHART, '--set', value)).rejects.toMatchObject({
    stderr: expect.stringContaining(words),
  });
});

describe("two servers with the Deployment's arguments and the service account's token", () => {
  const servers = [];
  let kubeconfig;

  beforeAll(async () => {
    const token = (await cluster.kubectl('create', 'token', 'taintmap', '-n', 'tools')).trim();
    const server = { server: cluster.server, 'certificate-authority': cluster.caFile };
    writeFileSync(join(folder, 'token'), token);
    copyFileSync(cluster.caFile, join(folder, 'ca.crt'));
    kubeconfig = join(folder, 'kubeconfig');
    writeFileSync(kubeconfig, kubeconfigFor('in-cluster', server, { token }));
    const [, ...args] = (await get('deployment')).spec.template.spec.containers[0].args;
    const env = { KUBECONFIG: kubeconfig, TAINTMAP_TOKEN: await tokenInSecret() };
    while (servers.length < 2)
      servers.push(await serveCli([...args, '--host=127.0.0.1', '--port=0'], { env }));
    await Promise.all(servers.map((each) => each.ready()));
  });

  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  async function planFrom(server) {
    const status = await server.json('/status');
    const { nodes } = await server.json(`/sources/${status.id}/plan/targets`, { choice: { by: 'all' } });
    const changes = [{ type: 'add', taint: { key: 'team', effect: 'PreferNoSchedule' } }];
    return {
      version: 1,
      cluster: status.cluster,
      edits: [{ nodes: [nodes[0]], changes }],
    };
  }

  test('answer alike, also about a plan that one of them staged', async () => {
    const plan = await planFrom(servers[0]);
    const questions = [
      ['nodes'],
      ['pods?limit=5000'],
      ['matrix', { plan, rows: { start: 0, count: 50 }, columns: { start: 0, count: 20 } }],
      ['pending', { plan }],
      ['pools', {}],
      ['plan/impact', { plan }],
    ];
    for (const [path, body] of questions as [string, object?][]) {
      const answerOf = async (server) => {
        const response = await server.request(`/sources/in-cluster/${path}`, body);
        expect(response.status, path).toBe(200);
        return { ...(await response.json()), revision: undefined, now: undefined };
      };
      // Ready means nodes and pods, so the other kinds may be a moment behind.
      const compare = async () =>
        expect(await answerOf(servers[1]), path).toEqual(await answerOf(servers[0]));
      await vi.waitFor(compare, 30_000);
    }
  });

  test('refuse a write and an upload, and the API server would refuse the write too', async () => {
    const plan = await planFrom(servers[0]);
    expect((await servers[0].request('/sources/in-cluster/plan/apply', { plan })).status).toBe(403);
    expect((await servers[0].request('/uploads?name=a.json', {})).status).toBe(403);
    const { name } = plan.edits[0].nodes[0];
    await expect(cluster.kubectl('cordon', name, '--as', ACCOUNT)).rejects.toThrow(/forbidden/i);
    expect(JSON.stringify((await get('node', name)).spec)).not.toContain('"team"');
  });

  test("in a pod, copied commands name the chart's clusterName, or else no context", async () => {
    const { hostname, port } = new URL(cluster.server);
    const commandsWith = async (variables) => {
      const env = { HOME: folder, KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
      for (const { name, value } of variables) env[name] = value;
      const source = openLive({ env, serviceAccountFolder: folder, readOnly: true });
      const server = await startTestServer(source);
      onTestFinished(server.close);
      await Promise.all([source.loaded(), source.writer.identity()]);
      const plan = await planFrom(server);
      return (await server.json(`/sources/${source.status().name}/plan/impact`, { plan })).commands;
    };
    const [{ env }] = (await get('deployment')).spec.template.spec.containers;
    expect(await commandsWith(env)).toEqual([expect.stringMatching(/^kubectl --context=prod patch /)]);
    expect(await commandsWith([])).toEqual([expect.stringMatching(/^kubectl patch /)]);
  });

  test('were forbidden nothing, as the audit log shows', async () => {
    const events = readFileSync(join(folder, 'audit.log'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.map(({ objectRef }) => objectRef?.resource)).toEqual(
      expect.arrayContaining(['pods', 'nodepools', 'configmaps']),
    );
    const forbidden = events.filter(({ responseStatus }) => responseStatus.code === 403);
    expect(forbidden.map(({ requestURI }) => requestURI)).toEqual([]);
    expect((await servers[0].json('/status')).notices).toEqual([]);
  });
});
