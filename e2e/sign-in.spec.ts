import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { pipeline } from 'node:stream';
import { node, pod } from '@taintmap/core/testing';
import { CLIENT, startProvider } from '../apps/server/src/testing/openid-provider.ts';
import { testOnCluster } from './support/live.ts';
import { expect, expectAccessible } from './support/test.ts';

const holding = (hostPort) => [{ name: 'app', image: 'app', ports: [{ containerPort: 80, hostPort }] }];
const TEAMS = {
  'team-a': {
    namespace: 'orchard',
    running: 'quince-gateway',
    pending: 'quince-admin',
    holds: 443,
    wants: 8443,
  },
  'team-b': {
    namespace: 'harbour',
    running: 'trawler-proxy',
    pending: 'trawler-web',
    holds: 8443,
    wants: 443,
  },
};
const LIST_PODS = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];

const test = testOnCluster({
  scheduler: true,
  objects: [
    node('worker'),
    ...Object.values(TEAMS).map(({ namespace, running, holds }) =>
      pod(running, { namespace, node: 'worker', containers: holding(holds) }),
    ),
  ],
}).extend({
  /** An account with only the rights of a shared install, in a cluster where each team blocks the other. */
  account: [
    async ({ cluster }, use) => {
      for (const [team, { namespace, pending, wants }] of Object.entries(TEAMS)) {
        await cluster.create([pod(pending, { namespace, containers: holding(wants) })]);
        await cluster.kubectl('create', 'role', 'pods', '--verb=list', '--resource=pods', '-n', namespace);
        await cluster.kubectl(
          'create',
          'rolebinding',
          team,
          '--role=pods',
          `--group=oidc:${team}`,
          '-n',
          namespace,
        );
      }
      await cluster.grant('administrator@example.com', { rules: LIST_PODS });
      const reviews = { resources: ['tokenreviews', 'subjectaccessreviews'], verbs: ['create'] };
      const rules = [
        { apiGroups: ['*'], resources: ['*'], verbs: ['list', 'watch'] },
        { apiGroups: ['authentication.k8s.io', 'authorization.k8s.io'], ...reviews },
      ];
      await use(await cluster.addUser('taintmap', { rules }));
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  /** Two replicas behind one address, which gives each request to the one that did not get the last. */
  install: async ({ account, serve }, use) => {
    const replicas = [];
    let turn = 0;
    const balancer = createServer((incoming, outgoing) => {
      const { method, headers, url } = incoming;
      const onward = request(replicas[turn++ % 2].origin + url, { method, headers }, (answer) =>
        pipeline(answer, outgoing.writeHead(answer.statusCode, answer.headers), () => {}),
      );
      incoming.pipe(onward).on('error', () => outgoing.destroy());
    });
    await once(balancer.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${balancer.address().port}`;
    const start = async (...args) => {
      const one = () => serve('--kubeconfig', account.kubeconfig, '--public-url', origin, ...args);
      replicas.push(...(await Promise.all([one(), one()])));
    };
    await use({ origin, start, logs: () => JSON.stringify(replicas.map(({ output }) => output)) });
    balancer.close().closeAllConnections();
  },
});

const button = (page, name) => page.getByRole('button', { name });
const linkTo = (origin, { namespace, pending }) =>
  `${origin}/s/test-cluster/pending?namespace=${namespace}&name=${pending}#kept`;

async function signOut(page) {
  await button(page, /^Signed in as/).click();
  await page.getByRole('menuitem', { name: /^Sign out/ }).click();
  await expect(page.getByRole('heading', { name: 'Sign in to taintmap' })).toBeVisible();
}

test('two teams and an administrator sign in through OIDC, across two replicas', async ({
  page,
  install,
}) => {
  test.slow();
  const account = (name, groups) => [name, { email: `${name}@example.com`, email_verified: true, groups }];
  const accounts = Object.fromEntries([
    account('team-a', ['team-a']),
    account('team-b', ['team-b']),
    account('administrator', []),
    account('outsider', ['system:masters']),
  ]);
  const provider = await startProvider({ publicUrl: install.origin, accounts });
  const oidc = { 'issuer-url': provider.issuer, 'client-id': CLIENT.id, 'username-claim': 'email' };
  const flags = Object.entries({ ...oidc, 'groups-claim': 'groups', 'groups-prefix': 'oidc:' });
  const env = { TAINTMAP_COOKIE_SECRET: 's'.repeat(32), TAINTMAP_OIDC_CLIENT_SECRET: CLIENT.secret };
  await install.start('--auth=oidc', ...flags.map(([name, value]) => `--oidc-${name}=${value}`), { env });

  async function signIn(name, link) {
    await page.goto(link);
    await button(page, 'Sign in').click();
    await page.getByLabel('Account').fill(name);
    await button(page, 'Log in').click();
    await expect(page).toHaveURL(link);
  }

  for (const name of Object.keys(TEAMS)) {
    const other = TEAMS[name === 'team-a' ? 'team-b' : 'team-a'];
    await signIn(name, linkTo(install.origin, TEAMS[name]));
    await expect(button(page, `Signed in as ${name}@example.com`)).toBeVisible();
    await expect(page.getByRole('main')).toContainText(
      new RegExp(`${TEAMS[name].wants}.{0,40}another namespace`),
    );
    const shown = await page.content();
    for (const word of [other.namespace, other.running, other.pending]) expect(shown).not.toContain(word);
    await signOut(page);
  }

  provider.state.idTokenSeconds = 15;
  await signIn('administrator', linkTo(install.origin, TEAMS['team-a']));
  provider.state.idTokenSeconds = 3600;
  // A page that has been open for a while renews its sign-in by itself.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await Promise.all([page.waitForRequest(/\/auth\/callback/), page.waitForEvent('load')]);
  await expect(page).toHaveURL(linkTo(install.origin, TEAMS['team-a']));
  await expect(page.getByRole('main')).toContainText('harbour/trawler-proxy');
  await expect(button(page, /Read-only/)).toBeVisible();
  await signOut(page);

  await signIn('unknown', `${install.origin}/s/test-cluster/taints`);
  await expect(page.getByRole('alert')).toHaveText('Your identity provider did not let you in.');
  await expectAccessible(page);

  provider.state.idTokenSeconds = 15;
  await signIn('outsider', `${install.origin}/s/test-cluster/findings`);
  await expect(page.getByRole('heading', { name: 'You have no namespace here' })).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByRole('alert')).toHaveText('Your sign-in has expired.', { timeout: 30_000 });
  await expect(page).toHaveURL(/\/findings$/);
  provider.close();
});

test('a Kubernetes token signs in every tab, is kept nowhere, and leaves nothing behind', async ({
  page,
  context,
  cluster,
  install,
}) => {
  test.slow();
  const team = await cluster.addUser('team-a', { namespaceRules: { orchard: LIST_PODS } });
  await install.start('--auth=kubernetes');
  const link = linkTo(install.origin, TEAMS['team-a']);
  await page.goto(link);
  await page.getByLabel('Kubernetes token').fill('wrong');
  await button(page, 'Sign in').click();
  await expect(page.getByRole('alert')).toContainText('The cluster does not accept this token.');
  await expectAccessible(page);
  await page.getByLabel('Kubernetes token').fill(team.token);
  await button(page, 'Sign in').click();
  await expect(page.getByRole('main')).toContainText(/8443.{0,40}another namespace/);
  await expect(page).toHaveURL(link);

  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(stored + JSON.stringify(await context.cookies()) + install.logs()).not.toContain(team.token);

  const tab = await context.newPage();
  await tab.goto(`${install.origin}/s/test-cluster/pending`);
  await expect(tab.getByRole('main')).toContainText('quince-admin');
  await button(tab, `Signed in as ${team.username}`).click();
  await tab.getByRole('menuitem', { name: /^Find a namespace/ }).click();
  const dialog = tab.getByRole('dialog', { name: 'Find a namespace' });
  await dialog.getByLabel('Namespace').fill('default');
  await button(tab, 'Check it now').click();
  await expect(dialog).toContainText('You may not list pods in "default".');
  await cluster.grant(team.username, { namespaceRules: { harbour: LIST_PODS } });
  await dialog.getByLabel('Namespace').fill('harbour');
  await button(tab, 'Check it now').click();
  await expect(tab.getByRole('main')).toContainText('trawler-web');

  await signOut(tab);
  await expect(page.getByRole('heading', { name: 'Sign in to taintmap' })).toBeVisible();
  await page.goto(link);
  await expect(page.getByLabel('Kubernetes token')).toBeVisible();
  expect(await context.cookies()).toEqual([]);
});
