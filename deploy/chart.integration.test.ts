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
import { CLIENT, startProvider } from '../apps/server/src/testing/openid-provider.ts';
import { startTestServer } from '../apps/server/src/testing/test-server.ts';
import { cookiesOf, logInAt } from './testing/provider-login.ts';

const CHART = join(import.meta.dirname, 'helm/taintmap');
const ACCOUNT = 'system:serviceaccount:tools:taintmap';
const OPTIONS =
  'clusterName=prod,ingress.enabled=true,ingress.host=team.example,serviceMonitor.enabled=true,alerts.enabled=true';
const SHARED_TOKEN = `${OPTIONS},auth.mode=token`;
const WITH_TLS = `${OPTIONS},ingress.tlsSecret=tls`;
const folder = mkdtempSync(join(tmpdir(), 'taintmap-chart-'));
let cluster;

function helm(...args) {
  const env = { HOME: folder, KUBECONFIG: cluster.kubeconfig, PATH: `${process.env.PATH}:${binaryFolder()}` };
  return promisify(execFile)('helm', [...args, '--namespace', 'tools'], { env });
}

const get = async (kind, name = 'taintmap') =>
  JSON.parse(await cluster.kubectl('get', '-n', 'tools', kind, name, '-o', 'json'));
const tokenInSecret = async () => atob((await get('secret')).data.token);

/** Runs the built server as a kubelet would run the Deployment's container, but on loopback. */
async function startReplica() {
  const { containers, volumes = [] } = (await get('deployment')).spec.template.spec;
  const [{ args, env: variables, volumeMounts = [] }] = containers;
  const env = { KUBECONFIG: join(folder, 'kubeconfig') };
  for (const { name, value, valueFrom } of variables) {
    const from = valueFrom?.secretKeyRef;
    env[name] = value ?? atob((await get('secret', from.name)).data[from.key]);
  }
  let flags = args.slice(1);
  for (const { name, mountPath } of volumeMounts) {
    const { configMap } = volumes.find((volume) => volume.name === name);
    const { data } = await get('configmap', configMap.name);
    const mounted = mkdtempSync(join(folder, name));
    for (const { key, path } of configMap.items) writeFileSync(join(mounted, path), data[key]);
    flags = flags.map((flag) => flag.replace(mountPath, mounted));
  }
  const server = await serveCli([...flags, '--host=127.0.0.1', '--port=0'], { env });
  await server.ready();
  return server;
}

async function expectRestrictedPod() {
  const { spec } = (await get('deployment')).spec.template;
  const path = '/api/v1/namespaces/tools/pods?dryRun=All';
  expect((await cluster.api.post(path, { metadata: { name: 'p' }, spec })).spec.containers).toMatchObject([
    { image: `taintmap:${VERSION}`, securityContext: { readOnlyRootFilesystem: true } },
  ]);
}

async function rulesBeyondReading() {
  const { rules } = await get('clusterrole', 'taintmap-tools');
  return rules
    .filter(({ verbs }) => verbs.join() !== 'list,watch')
    .map(({ verbs, resources }) => `${verbs} ${resources}`);
}

function expectNothingForbidden(...resources) {
  const events = readFileSync(join(folder, 'audit.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(events.map(({ objectRef }) => objectRef?.resource)).toEqual(expect.arrayContaining(resources));
  const forbidden = events.filter(({ responseStatus }) => responseStatus.code === 403);
  expect(forbidden.map(({ requestURI }) => requestURI)).toEqual([]);
}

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
  await helm('install', 'taintmap', CHART, '--set', SHARED_TOKEN);
  const token = (await cluster.kubectl('create', 'token', 'taintmap', '-n', 'tools')).trim();
  const server = { server: cluster.server, 'certificate-authority': cluster.caFile };
  writeFileSync(join(folder, 'token'), token);
  copyFileSync(cluster.caFile, join(folder, 'ca.crt'));
  writeFileSync(join(folder, 'kubeconfig'), kubeconfigFor('in-cluster', server, { token }));
});

afterAll(async () => {
  await cluster?.stop();
  rmSync(folder, { recursive: true });
});

test('with the shared token, the role can list and watch exactly what taintmap reads', async () => {
  const { rules } = await get('clusterrole', 'taintmap-tools');
  const granted = rules.flatMap(({ apiGroups, resources, resourceNames, verbs }) =>
    resources.map((resource) => `${verbs.join()} ${resource}.${apiGroups.join()} ${resourceNames}`),
  );
  const read = Object.values(KINDS).map(
    ({ group, resource, only }) => `list,watch ${resource}.${group} ${only?.name}`,
  );
  expect(granted.toSorted()).toEqual(read.toSorted());
});

test(
  "the pod runs this version's image, and the restricted Pod Security standard admits it",
  expectRestrictedPod,
);

test('the Ingress, the ServiceMonitor and the alert rules are there when asked for', async () => {
  const [{ args }] = (await get('deployment')).spec.template.spec.containers;
  expect(args).toContain(`--allowed-host=${(await get('ingress')).spec.rules[0].host}`);
  expect((await get('servicemonitor')).spec.endpoints[0].authorization.credentials.name).toBe('taintmap');
  expect((await get('prometheusrule')).spec.groups[0].rules.length).toBeGreaterThan(0);
});

test('an upgrade keeps the token', async () => {
  const token = await tokenInSecret();
  await helm(
    'upgrade',
    'taintmap',
    CHART,
    '--set',
    `${SHARED_TOKEN},replicas=3,tolerations[0].operator=Exists`,
  );
  expect((await get('deployment')).spec).toMatchObject({
    replicas: 3,
    template: { spec: { tolerations: [{}] } },
  });
  expect(await tokenInSecret()).toBe(token);
});

describe("two servers with the Deployment's arguments and the service account's token", () => {
  const servers = [];

  beforeAll(async () => {
    servers.push(...(await Promise.all([startReplica(), startReplica()])));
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
    expectNothingForbidden('pods', 'nodepools', 'configmaps');
    expect((await servers[0].json('/status')).notices).toEqual([]);
  });
});

test("by default, a team's own token shows its own pods, and the server's token only the metrics", async () => {
  const { stdout } = await helm(
    'upgrade',
    'taintmap',
    CHART,
    '--set',
    `${WITH_TLS},metrics.namespaceLabel=true`,
  );
  expect(stdout).toMatch(/Open https:\/\/team\.example\/[^]*their own Kubernetes token/);
  expect(await rulesBeyondReading()).toEqual(['create tokenreviews', 'create subjectaccessreviews']);
  const listPods = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];
  const team = await cluster.addUser('team-a', { namespaceRules: { data: listPods } });
  const server = await startReplica();
  onTestFinished(() => server.stop());
  const ask = (path, token) => fetch(server.origin + path, { headers: { authorization: `Bearer ${token}` } });

  const pods = '/api/v1/sources/in-cluster/pods?limit=5000';
  const { items } = await (await ask(pods, team.token)).json();
  expect(new Set(items.map(({ namespace }) => namespace))).toEqual(new Set(['data']));
  expect((await ask(pods, server.token)).status).toBe(401);
  expect((await ask('/metrics', team.token)).status).toBe(401);
  expect(await (await ask('/metrics', server.token)).text()).toMatch(
    /^taintmap_pending_pods\{cause="taint",namespace="data"\} [1-9]/m,
  );
  expect((await get('servicemonitor')).spec.endpoints[0].honorLabels).toBe(true);
  expectNothingForbidden('tokenreviews', 'subjectaccessreviews');
});

test('with oidc, a sign-in that one replica begins and another ends outlasts an upgrade', async () => {
  const [cert, key] = ['crt', 'key'].map((end) => readFileSync(join(cluster.folder, `apiserver.${end}`)));
  const publicUrl = 'https://team.example';
  const accounts = { 'team-b': { groups: ['ml'] } };
  const provider = await startProvider({ publicUrl, accounts, tls: { cert, key } });
  onTestFinished(provider.close);
  const create = (namespace, words) => cluster.kubectl('create', '-n', namespace, ...words.split(' '));
  await create('tools', `configmap provider --from-file=root.pem=${cluster.caFile}`);
  await create('tools', `secret generic client --from-literal=client-secret=${CLIENT.secret}`);
  await create('ml', 'role pods --verb=list --resource=pods');
  await create('ml', 'rolebinding pods --role=pods --group=oidc:ml');
  const oidc = {
    issuerUrl: provider.issuer,
    clientId: CLIENT.id,
    clientSecret: { existingSecret: 'client' },
    usernameClaim: 'sub',
    usernamePrefix: 'people:',
    groupsClaim: 'groups',
    groupsPrefix: 'oidc:',
    scopes: ['profile'],
    ca: { existingConfigMap: 'provider', key: 'root.pem' },
  };
  const auth = `auth=${JSON.stringify({ mode: 'oidc', oidc })}`;
  const upgrade = (more) => helm('upgrade', 'taintmap', CHART, '--set', WITH_TLS + more, '--set-json', auth);
  expect((await upgrade('')).stdout).toContain(`${publicUrl}/auth/callback`);
  expect(await rulesBeyondReading()).toEqual(['create subjectaccessreviews']);
  await expectRestrictedPod();
  const first = await startReplica();
  onTestFinished(() => first.stop());
  await upgrade(',replicas=3');
  const second = await startReplica();
  onTestFinished(() => second.stop());

  const begun = await fetch(`${first.origin}/auth/sign-in`, { redirect: 'manual' });
  const callback = await logInAt(begun.headers.get('location'), 'team-b', cert);
  const ended = await fetch(callback.replace(publicUrl, second.origin), {
    redirect: 'manual',
    headers: { cookie: cookiesOf(begun.headers.getSetCookie()) },
  });
  expect(ended.headers.get('location')).toBe(`${publicUrl}/`);
  const headers = { cookie: cookiesOf(ended.headers.getSetCookie()) };
  const session = async () => (await fetch(`${first.origin}/auth/session`, { headers })).json();
  await expect
    .poll(session, { timeout: 30_000 })
    .toMatchObject({ user: 'people:team-b', access: { namespaces: ['ml'] } });
  expectNothingForbidden('subjectaccessreviews');
});

test('a NetworkPolicy lets in only its peers, and nobody where it has none', async () => {
  const policyWith = async (values) => {
    await helm('upgrade', 'taintmap', CHART, '--set', `networkPolicy.enabled=true${values}`);
    return (await get('networkpolicy')).spec;
  };
  const podSelector = (await get('deployment')).spec.selector;
  expect(await policyWith('')).toEqual({ podSelector, policyTypes: ['Ingress'] });
  expect(
    await policyWith(
      ',networkPolicy.from[0].podSelector.matchLabels.app=proxy,networkPolicy.egress[0].ports[0].port=443',
    ),
  ).toMatchObject({
    policyTypes: ['Ingress', 'Egress'],
    ingress: [{ from: [{ podSelector: { matchLabels: { app: 'proxy' } } }], ports: [{ port: 'http' }] }],
    egress: [{ ports: [{ port: 443 }] }],
  });
});
