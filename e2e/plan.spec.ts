import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { changesOf, node, pod } from '@taintmap/core/testing';
import { open, pool, runInShell, taintsIn } from './support/edited-cluster.ts';
import { testOnCluster } from './support/live.ts';
import { apply, chooseFromPlanMenu, copied, drawerOf, press, review, stage } from './support/plan.ts';
import { expect, expectAccessible } from './support/test.ts';

const replica = (name, on, options = {}) => pod(name, { node: on, owner: 'ReplicaSet/web', ...options });
const tolerate = (tolerationSeconds?) => ({
  tolerations: [{ key: 'hold', operator: 'Exists', effect: 'NoExecute', tolerationSeconds }],
});

const test = testOnCluster({ name: 'prod', controllerManager: true, objects: [node('spare')] });
test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a NoExecute taint, staged by keyboard, has the listed pods deleted and no others', async ({
  cluster,
  serve,
  page,
}) => {
  await open({ cluster, serve, page }, [
    node('busy'),
    replica('web-goes', 'busy'),
    replica('web-elsewhere', 'spare'),
    pod('later', { node: 'busy', ...tolerate(2) }),
    pod('tolerant', { node: 'busy', ...tolerate() }),
  ]);
  const { keyboard } = page;
  await expect(async () => {
    await keyboard.press('e');
    await expect(page.getByLabel('Find nodes')).toBeFocused({ timeout: 5000 });
  }).toPass();
  await page.getByLabel('Find nodes').fill('busy');
  await expect(page.getByRole('option')).toHaveCount(1);
  await keyboard.press('Enter');
  await page.getByRole('combobox', { name: 'Key' }).pressSequentially('hold!');
  await expect(page.getByText(/^The key /)).toBeVisible();
  await keyboard.press('Backspace');
  await keyboard.type('=on:NoExecute');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Deletes 2 pods');
  await expectAccessible(page);
  await keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await keyboard.press('p');

  const timeline = drawerOf(page).getByRole('table', { name: /Pods to be deleted/ });
  await expect(timeline.getByRole('listitem')).toHaveText([
    'later on busy, after 2s; not made again',
    'web-goes on busy, at once; replacement on spare',
  ]);
  await page.getByRole('button', { name: 'Apply…' }).press('Enter');
  await keyboard.type('disk swap');
  await keyboard.press('Tab');
  await keyboard.type('pro');
  await expect(page.getByRole('button', { name: 'Apply to 1 node' })).toBeDisabled();
  await expectAccessible(page);
  await keyboard.type('d');
  await keyboard.press('Enter');

  await expect(drawerOf(page).getByText('2 of 2 pods deleted')).toBeVisible();
  await expectAccessible(page);
  const { items } = await cluster.api.get('/api/v1/namespaces/default/pods');
  const deleted = items.flatMap(({ metadata }) => (metadata.deletionTimestamp ? [metadata.name] : []));
  expect(deleted).toEqual(['later', 'web-goes']);
});

test("a bulk edit survives a reload, and both it and its undo keep kubectl's taints", async ({
  cluster,
  serve,
  page,
}) => {
  await open({ cluster, serve, page }, pool('bulk', { taints: ['old:NoSchedule'] }));
  await stage(page, 'kubectl taint nodes -l pool=bulk team=ml:NoSchedule');
  await stage(page, 'kubectl taint nodes bulk-1 bulk-2 old-');
  await page.reload();
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('2 edits staged');
  const drawer = await review(page);
  await cluster.kubectl('taint', 'nodes', 'bulk-1', 'between:NoSchedule');
  await apply(page);
  await expect(drawer.getByText('Applied to 3 nodes')).toBeVisible();
  expect(await taintsIn(cluster, 'bulk')).toEqual([
    'between:NoSchedule team=ml:NoSchedule',
    'team=ml:NoSchedule',
    'old:NoSchedule team=ml:NoSchedule',
  ]);

  await cluster.kubectl('taint', 'nodes', 'bulk-3', 'team=web:NoSchedule', '--overwrite');
  await expect(drawer.getByText(/was changed to team=web:NoSchedule/)).toBeVisible();
  await press(drawer, 'Show in the timeline');
  await expect(page.getByRole('table', { name: 'Result for each node' })).toContainText('bulk-3');
  await expectAccessible(page);
  await press(page.getByRole('dialog'), 'Undo…');
  await expect(drawer).toContainText(/deleted pods do not come back.*another value on bulk-3/);
  await apply(page);
  await press(drawer, 'Done');
  expect(await taintsIn(cluster, 'bulk')).toEqual([
    'between:NoSchedule old:NoSchedule',
    'old:NoSchedule',
    'old:NoSchedule team=web:NoSchedule',
  ]);
  await expect(page.getByRole('table', { name: 'Edits' }).getByRole('row')).toContainText([
    'State',
    'Applied',
    'Undone',
  ]);
  await expectAccessible(page);
});

test('a refusal in the dry run changes nothing, and a damaged entry shows among the edits', async ({
  cluster,
  serve,
  page,
}) => {
  const policy = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: 'freeze' } };
  const resourceRules = [
    { apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources: ['nodes'] },
  ];
  const validations = [{ expression: "object.metadata.name != 'cold-2'", message: 'change freeze' }];
  const folder = join(cluster.folder, 'state/taintmap/history');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'torn.jsonl'), 'not JSON\n');
  const objects = [
    ...pool('cold'),
    {
      ...policy,
      kind: 'ValidatingAdmissionPolicy',
      spec: { matchConstraints: { resourceRules }, validations },
    },
    {
      ...policy,
      kind: 'ValidatingAdmissionPolicyBinding',
      spec: { policyName: 'freeze', validationActions: ['Deny'] },
    },
  ];
  await open({ cluster, serve, page }, objects, { env: { XDG_STATE_HOME: join(cluster.folder, 'state') } });
  await expect(() =>
    expect(cluster.kubectl('label', 'node/cold-2', 'a=b', '--dry-run=server')).rejects.toThrow(
      'change freeze',
    ),
  ).toPass();
  await page.getByRole('link', { name: 'Timeline', exact: true }).click();
  await page.getByRole('tab', { name: 'Edits with taintmap' }).click();
  await expect(page.getByText('1 damaged entry, skipped and left untouched')).toBeVisible();
  await stage(page, 'kubectl cordon -l pool=cold');
  const drawer = await review(page);
  await apply(page);
  await expect(drawer.getByRole('row', { name: /cold-2/ })).toContainText(/Refused.*change freeze/);
  expect(await cluster.kubectl('get', 'nodes', '-l', 'pool=cold')).not.toContain('SchedulingDisabled');
  await press(drawer, 'Leave out the refused nodes');
  await expect(drawer).toContainText('On 2 nodes: cold-1 and cold-3');
  await press(drawer, 'Discard');
  await press(page, 'Restore plan');
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('1 edit staged');
});

test('a command can be pasted into any field, and one for another context is refused', async ({
  cluster,
  serve,
  page,
}) => {
  await open({ cluster, serve, page }, [node('pasted')]);
  await chooseFromPlanMenu(page, /Edit taints/);
  await expect(page.getByLabel('Find nodes')).toBeFocused();
  await page.evaluate(() =>
    navigator.clipboard.writeText('kubectl --context staging taint nodes pasted x:NoSchedule'),
  );
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByText(/This command is for the context staging/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Stage edit' })).toBeDisabled();
  await page.getByLabel('kubectl syntax').fill('kubectl --context prod taint nodes pasted x:NoSchedule');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('Changes 1 node');
});

test("a chip's change of effect reaches only the node that has the taint", async ({
  cluster,
  serve,
  page,
}) => {
  const labels = { pool: 'chip' };
  await open({ cluster, serve, page }, [
    node('chip-1', { labels, taints: ['soft=1:PreferNoSchedule'] }),
    node('chip-2', { labels }),
  ]);
  await page.getByRole('link', { name: 'Taints' }).click();
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.getByLabel('Filter nodes').fill('chip-');
  await page.getByRole('button', { name: 'Edit soft=1:PreferNoSchedule' }).click();
  await press(page, 'Choose other nodes');
  await page.getByRole('radio', { name: 'All' }).click();
  await page.getByRole('radio', { name: /^NoSchedule/ }).check();
  await press(page, 'Stage edit');
  await review(page);
  await apply(page);
  await expect.poll(() => taintsIn(cluster, 'chip')).toEqual(['soft=1:NoSchedule', '']);
});

for (const [name, reason] of [
  ['rbac', 'no permission to patch nodes'],
  ['flag', 'started with --read-only'],
]) {
  test(`a user who is read-only by ${name} previews and copies, and can change nothing`, async ({
    cluster,
    serve,
    page,
  }) => {
    await cluster.create([
      ...pool(name, { taints: ['a=1:NoSchedule'] }),
      replica(`web-${name}`, `${name}-1`),
    ]);
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list', 'watch'] }];
    const flags =
      name === 'rbac'
        ? [(await cluster.addUser('reader', { rules })).kubeconfig]
        : [cluster.kubeconfig, '--read-only'];
    const server = await serve('--kubeconfig', ...flags);
    await page.goto(server.link());
    await stage(page, `kubectl taint nodes -l pool=${name} a=2:NoSchedule hold:NoExecute`);
    const drawer = await review(page);
    await expect(drawer).toContainText(reason);
    await expect(drawer).toContainText(`web-${name} on ${name}-1, at once`);
    await expect(drawer.getByRole('button', { name: 'Apply…' })).toBeDisabled();
    expect(await copied(page, 'Copy as Markdown')).toMatch(
      /^## Taint plan for `prod`\n\nIt changes 3 nodes(,| and) deletes 1 pod/,
    );

    const source = `/sources/${new URL(page.url()).pathname.split('/')[2]}`;
    const { nodes } = await server.json(`${source}/plan/targets`, {
      choice: { by: 'selector', selector: `pool=${name}` },
    });
    const { metadata } = await cluster.api.get('/api/v1/namespaces/kube-system');
    const plan = { version: 1, cluster: metadata.uid, edits: [{ nodes, changes: changesOf('a-') }] };
    const response = await server.request(`${source}/plan/apply`, { plan });
    expect([response.status, await response.text()]).toEqual([403, expect.stringContaining(reason)]);
    expect(new Set(await taintsIn(cluster, name))).toEqual(new Set(['a=1:NoSchedule']));

    // Whoever may edit runs them with a kubeconfig of their own.
    runInShell(cluster, (await copied(page, 'Copy as kubectl')).replaceAll(flags[0], cluster.kubeconfig));
    expect(new Set(await taintsIn(cluster, name))).toEqual(new Set(['a=2:NoSchedule hold:NoExecute']));
  });
}

test('a staged plan is refused by the server of another cluster', async ({ cluster, serve, page }) => {
  await open({ cluster, serve, page }, [node('mine')]);
  await stage(page, 'kubectl taint nodes mine x:NoSchedule');
  await review(page);
  const demo = await serve('--demo');
  const plan = await page.evaluate(
    () => JSON.parse(Object.entries(sessionStorage).find(([key]) => key.startsWith('taintmap.plan'))[1]).plan,
  );
  const response = await demo.request('/sources/demo/plan/apply', { plan });
  expect([response.status, await response.text()]).toEqual([409, expect.stringContaining('another cluster')]);
});
