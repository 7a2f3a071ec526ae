import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  lstatSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { findBinaries, kubeconfigFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '../testing/certificates.ts';
import { EXPIRED_TOKEN, startIssuer } from '../testing/issuer.ts';
import { scriptedPlugin } from '../testing/plugin.ts';
import { node, reach, useRig } from '../testing/rig.ts';
import { startHttpTunnel, startSocksTunnel } from '../testing/tunnels.ts';

const issuer = makeCertificate('clients');
const folder = mkdtempSync(join(tmpdir(), 'taintmap-clients-'));
writeFileSync(join(folder, 'ca.crt'), issuer.cert);
afterAll(() => rmSync(folder, { recursive: true }));

const rig = useRig({ apiServer: { flags: [`--client-ca-file=${join(folder, 'ca.crt')}`] } });
const kinds = ['Node', 'Pod'];
const rules = [{ apiGroups: [''], resources: ['nodes', 'pods'], verbs: ['list', 'watch'] }];

beforeAll(async () => {
  await rig.cluster.create([node('first')]);
  await Promise.all(['ada', 'bo'].map((user) => rig.cluster.grant(user, { rules })));
});

let made = 0;

/** Lists, sees a change through the watch, and gives the name that the API server knows the user by. */
async function connectedAs(kubeconfig, options?) {
  const source = await rig.load(kubeconfig, { kinds, ...options });
  await rig.cluster.create([node(`node-${made++}`)]);
  await rig.expectCurrent(source, kinds);
  return (await source.writer.identity()).user;
}

async function failureOf(kubeconfig, options?) {
  const { code, message, next } = await rig
    .load(kubeconfig, { kinds, watch: false, ...options })
    .catch((error) => error);
  return { code, text: `${message} ${next}` };
}

const failure = (code, words) => ({ code, text: expect.stringContaining(words) });
const inPlace = ({ cert, key }) => ({ 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) });

describe('a client certificate', () => {
  test('written in the kubeconfig', async () => {
    expect(await connectedAs(rig.kubeconfig({}, inPlace(makeCertificate('ada', { issuer }))))).toBe('ada');
  });

  test('in files beside the kubeconfig, which are then replaced', async () => {
    const [first, second] = ['ada', 'bo'].map((name) => makeCertificate(name, { issuer }));
    const [cert, key] = [rig.file(first.cert), rig.file(first.key)];
    const kubeconfig = rig.kubeconfig(
      {},
      { 'client-certificate': basename(cert), 'client-key': basename(key) },
    );
    const source = await rig.load(kubeconfig, { kinds, timing: { credentialFile: 0 } });
    expect((await source.writer.identity()).user).toBe('ada');
    writeFileSync(cert, second.cert);
    writeFileSync(key, second.key);
    expect((await source.writer.identity()).user).toBe('bo');
  });

  test('that has expired', async () => {
    const user = inPlace(makeCertificate('ada', { issuer, isExpired: true }));
    expect(await failureOf(rig.kubeconfig({}, user))).toEqual(failure('credentials', 'expired'));
  });

  test("with another certificate's key", async () => {
    const user = inPlace({ ...makeCertificate('ada', { issuer }), key: issuer.key });
    expect(await failureOf(rig.kubeconfig({}, user))).toEqual(
      failure('bad-kubeconfig', 'certificate or key'),
    );
  });
});

describe('a token', () => {
  test('in a file is read again as soon as it is refused', async () => {
    const proxy = await rig.proxy();
    const { token } = await rig.cluster.addUser('rotated', { rules });
    const tokenFile = rig.file(`${rig.cluster.token}\n`);
    const source = await rig.load(rig.kubeconfig({ server: proxy.server }, { tokenFile }), { kinds });
    writeFileSync(tokenFile, token);
    proxy.inject(
      ({ headers }) => headers.authorization.endsWith(rig.cluster.token),
      (call) => ((call.headers.authorization = 'Bearer revoked'), call.forward()),
    );
    expect((await source.writer.identity()).user).toBe('system:serviceaccount:kube-system:rotated');
  });

  test('that a new login writes into the kubeconfig is picked up', async () => {
    const kubeconfig = rig.kubeconfig({}, { token: 'old' });
    const source = rig.open(kubeconfig, { kinds });
    await reach(source, 'failed', 'credentials');
    copyFileSync(rig.cluster.kubeconfig, kubeconfig);
    await rig.expectCurrent(source, kinds);
  });

  test("of a pod's service account", async () => {
    const { token, username } = await rig.cluster.addUser('in-pod', { rules });
    writeFileSync(join(rig.cluster.folder, 'token'), token);
    copyFileSync(rig.cluster.caFile, join(rig.cluster.folder, 'ca.crt'));
    const { hostname, port } = new URL(rig.cluster.server);
    const env = { HOME: folder, KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
    expect(await connectedAs(undefined, { env, serviceAccountFolder: rig.cluster.folder })).toBe(username);
  });

  test('of the oidc auth-provider', async () => {
    const { token, username } = await rig.cluster.addUser('oidc', { rules });
    const user = { 'auth-provider': { name: 'oidc', config: { 'id-token': token } } };
    expect(await connectedAs(rig.kubeconfig({}, user))).toBe(username);
  });
});

describe('an expired OIDC token', () => {
  let idToken;
  beforeAll(async () => {
    idToken = (await rig.cluster.addUser('renewed', { rules })).token;
  });

  async function expiredLogin(options?) {
    const provider = await startIssuer(rig.cluster, idToken, options);
    const config = {
      'idp-issuer-url': provider.url,
      'idp-certificate-authority': rig.cluster.caFile,
      'client-id': '0123',
      'client-secret': 'client-secret',
      'id-token': EXPIRED_TOKEN,
      'refresh-token': provider.refreshToken,
    };
    return { provider, kubeconfig: rig.kubeconfig({}, { 'auth-provider': { name: 'oidc', config } }) };
  }

  const kubectlOn = (kubeconfig, ...args) => rig.cluster.kubectl(`--kubeconfig=${kubeconfig}`, ...args);
  const viewOf = async (kubeconfig) =>
    JSON.parse(await kubectlOn(kubeconfig, 'config', 'view', '--raw', '-o=json'));

  test.each([true, false])(
    'is written back, so kubectl can renew it again (rotation: %s)',
    async (rotates) => {
      const { provider, kubeconfig } = await expiredLogin({ rotates });
      const link = `${kubeconfig}-link`;
      symlinkSync(kubeconfig, link);
      const expected = await viewOf(kubeconfig);
      await Promise.all([rig.load(link, { kinds }), rig.load(link, { kinds })]);
      expect(provider.grants).toBe(1);
      const tokens = { 'id-token': idToken, 'refresh-token': provider.refreshToken };
      Object.assign(expected.users[0].user['auth-provider'].config, tokens);
      expect(await viewOf(kubeconfig)).toEqual(expected);
      expect([lstatSync(link).isSymbolicLink(), statSync(kubeconfig).mode & 0o777]).toEqual([true, 0o600]);

      writeFileSync(kubeconfig, readFileSync(kubeconfig, 'utf8').replace(idToken, EXPIRED_TOKEN));
      expect(await kubectlOn(link, 'get', 'nodes')).toContain('first');
      expect(provider.grants).toBe(2);
    },
  );

  test('is renewed in memory, with a notice, while kubectl holds its lock', async () => {
    const { kubeconfig } = await expiredLogin();
    const before = readFileSync(kubeconfig, 'utf8');
    writeFileSync(`${kubeconfig}.lock`, '');
    const source = await rig.load(kubeconfig, { kinds });
    expect(source.status().notices).toEqual([expect.stringContaining('could not be saved')]);
    expect(readFileSync(kubeconfig, 'utf8')).toBe(before);
  });

  test('that the issuer will not renew says why', async () => {
    const { provider, kubeconfig } = await expiredLogin();
    provider.refreshToken = 'another';
    expect(await failureOf(kubeconfig)).toEqual(failure('credentials', 'invalid_grant'));
  });
});

describe('a credential plugin', () => {
  test('runs once for all requests, with its environment and the cluster that it is for', async () => {
    const entry = { provideClusterInfo: true, env: [{ name: 'PLUGIN_PROFILE', value: 'prod' }] };
    const plugin = scriptedPlugin(rig, { token: rig.cluster.token }, entry);
    expect(await connectedAs(rig.kubeconfig({}, plugin.user))).toBe('admin');
    expect(plugin.runs()).toMatchObject([
      { profile: 'prod', info: { spec: { interactive: false, cluster: { server: rig.cluster.server } } } },
    ]);
  });

  test("runs only where kuberc's policy allows it", async () => {
    const plugin = scriptedPlugin(rig, { token: rig.cluster.token });
    const kubeconfig = rig.kubeconfig({}, plugin.user);
    const under = (policy) => ({
      env: { KUBERC: rig.file(`apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\n${policy}`) },
    });
    expect(await failureOf(kubeconfig, under('credentialPluginPolicy: DenyAll'))).toEqual(
      failure('credentials', 'does not allow the credential plugin'),
    );
    expect(plugin.runs()).toEqual([]);
    const allowlist = `credentialPluginAllowlist: [{command: ${process.execPath}}]`;
    expect(await connectedAs(kubeconfig, under(`credentialPluginPolicy: Allowlist\n${allowlist}`))).toBe(
      'admin',
    );
  });

  test('may give a client certificate', async () => {
    const { cert, key } = makeCertificate('bo', { issuer });
    const plugin = scriptedPlugin(rig, { clientCertificateData: cert, clientKeyData: key });
    expect(await connectedAs(rig.kubeconfig({}, plugin.user))).toBe('bo');
  });

  test('runs again when its token is refused', async () => {
    const plugin = scriptedPlugin(rig, { token: 'revoked' });
    const source = rig.open(rig.kubeconfig({}, plugin.user), { kinds });
    await reach(source, 'failed', 'credentials');
    plugin.set({ token: rig.cluster.token });
    await rig.expectCurrent(source, kinds);
  });

  test.each([
    [
      'is missing',
      {},
      { command: 'taintmap-absent', installHint: 'Install the login tool.' },
      'Install the login tool.',
    ],
    ['gives no credential', {}, {}, 'printed no ExecCredential'],
    ['hangs', { waits: true }, {}, 'did not finish in 1 s'],
    ['needs a terminal', {}, { interactiveMode: 'Always' }, 'needs a terminal'],
  ])('that %s', async (_, script, entry, words) => {
    const kubeconfig = rig.kubeconfig({}, scriptedPlugin(rig, script, entry).user);
    const timing = script.waits && { plugin: 1000 };
    expect(await failureOf(kubeconfig, { timing })).toEqual(failure('credentials', words));
  });
});

test('impersonation of a user and of groups', async () => {
  const { token } = rig.cluster;
  expect(await connectedAs(rig.kubeconfig({}, { token, as: 'ada' }))).toBe('ada');
  expect(await failureOf(rig.kubeconfig({}, { token, as: 'zoë' }))).toEqual(
    failure('forbidden', 'list nodes or pods'),
  );
  const user = {
    token,
    as: 'zoë',
    'as-groups': ['other', 'system:masters'],
    'as-user-extra': { 'a.io/b': ['c'] },
  };
  expect(await connectedAs(rig.kubeconfig({}, user))).toBe('zoë');
});

describe('a proxy', () => {
  // No resolver knows this name, so only the tunnel can reach it.
  const server = 'https://cluster.invalid:6443';
  const behindTunnel = { server, 'tls-server-name': 'kubernetes.default' };

  test('in proxy-url', async () => {
    const { url, asked } = await startHttpTunnel(rig.cluster);
    expect(await connectedAs(rig.kubeconfig({ 'proxy-url': url }))).toBe('admin');
    expect(new Set(asked)).toEqual(new Set([new URL(rig.cluster.server).host]));
  });

  test('in HTTPS_PROXY', async () => {
    const { url, asked } = await startHttpTunnel(rig.cluster);
    const kubeconfig = rig.kubeconfig(behindTunnel);
    expect(await connectedAs(kubeconfig, { env: { HTTPS_PROXY: url } })).toBe('admin');
    expect(new Set(asked)).toEqual(new Set([new URL(server).host]));
  });

  test('that speaks SOCKS resolves the name itself', async () => {
    const { url, asked } = await startSocksTunnel(rig.cluster);
    expect(await connectedAs(rig.kubeconfig({ ...behindTunnel, 'proxy-url': url }))).toBe('admin');
    expect(new Set(asked)).toEqual(new Set([new URL(server).hostname]));
  });

  test.each([startHttpTunnel, startSocksTunnel])('does not excuse a bad certificate (%#)', async (start) => {
    const entry = {
      'proxy-url': (await start(rig.cluster)).url,
      'certificate-authority': rig.file(issuer.cert),
    };
    expect(await failureOf(rig.kubeconfig(entry))).toEqual(failure('bad-certificate', 'not trusted'));
  });

  test('that refuses is named, without its password', async () => {
    const { host } = await startHttpTunnel(rig.cluster);
    const found = await failureOf(rig.kubeconfig({ 'proxy-url': `http://me:wrong-password@${host}` }));
    expect(found).toEqual(failure('unreachable', `the proxy ${host} answered 407`));
    expect(found.text).not.toContain('wrong-password');
  });
});

describe("the server's certificate", () => {
  test('is checked against tls-server-name', async () => {
    expect(await connectedAs(rig.kubeconfig({ 'tls-server-name': 'kubernetes.default' }))).toBe('admin');
    expect(await failureOf(rig.kubeconfig({ 'tls-server-name': 'other.test' }))).toEqual(
      failure('bad-certificate', 'set tls-server-name'),
    );
  });

  test('is not checked with insecure-skip-tls-verify, and only then', async () => {
    const entry = { 'certificate-authority': undefined };
    expect(await failureOf(rig.kubeconfig(entry))).toEqual(
      failure('bad-certificate', 'certificate-authority'),
    );
    expect(await connectedAs(rig.kubeconfig({ ...entry, 'insecure-skip-tls-verify': true }))).toBe('admin');
  });
});

describe('a server address', () => {
  test("with a path, as Rancher's have", async () => {
    const prefix = '/k8s/clusters/c-m-1';
    const proxy = await rig.proxy();
    proxy.inject(
      () => true,
      (call) =>
        call.path.startsWith(`${prefix}/api`)
          ? Object.assign(call, { path: call.path.slice(prefix.length) }).forward()
          : call.answer(404),
    );
    expect(await connectedAs(rig.kubeconfig({ server: `${proxy.server}${prefix}/` }))).toBe('admin');
    expect(await failureOf(proxy.kubeconfig)).toEqual(failure('unavailable', 'with its path'));
  });

  test('of kubectl proxy', async () => {
    const args = ['proxy', '--port=0', '--address=127.0.0.1', `--kubeconfig=${rig.cluster.kubeconfig}`];
    const kubectl = spawn(join(findBinaries(), 'kubectl'), args, { stdio: ['ignore', 'pipe', 'ignore'] });
    onTestFinished(() => void kubectl.kill());
    const [host] = /127\.0\.0\.1:\d+/.exec(await once(kubectl.stdout, 'data'));
    expect(await connectedAs(rig.file(kubeconfigFor('local', { server: `http://${host}` }, {})))).toBe(
      'admin',
    );
  });

  test('that answers with a sign-in page', async () => {
    const proxy = await rig.proxy();
    proxy.inject(
      () => true,
      (call) => call.answer(200, { 'content-type': 'text/html' }, '<html>Sign in</html>'),
    );
    expect(await failureOf(proxy.kubeconfig)).toEqual(failure('unavailable', 'is a Kubernetes API server'));
  });
});
