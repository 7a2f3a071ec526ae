import { node, pod, workload } from '../packages/core/src/testing/objects.ts';
import { cellOf, openMatrix, serveObjects } from './support/matrix.ts';
import { expect, expectAccessible, test } from './support/test.ts';

const many = (count, make) =>
  Array.from({ length: count }, (_, index) => make(String(index).padStart(4, '0'), index));

const web = { namespace: 'shop', owner: 'StatefulSet/web', requests: { cpu: '1' } };
const CLUSTER = [
  node('plain-1', { labels: { zone: 'a' } }),
  node('plain-2', { labels: { zone: 'b' }, allocatable: { cpu: '500m' } }),
  node('gpu-1', { labels: { zone: 'a' }, taints: ['gpu=true:NoSchedule'] }),
  node('lost-1', { labels: { zone: 'b' }, taints: ['node.kubernetes.io/unreachable:NoExecute'] }),
  pod('web-0', { ...web, node: 'plain-1' }),
  pod('web-1', { ...web, node: 'gpu-1' }),
  pod('train', { namespace: 'ml', tolerations: [{ key: 'gpu', value: 'True', effect: 'NoSchedule' }] }),
  workload('Deployment', 'next', { namespace: 'shop' }),
];

/** A column for each set of taints, and rows by name. */
const EXACT = 'group=taints&sort=name';

const panelOf = (page) => page.getByRole('complementary', { name: 'Selection' });
/** The grid names its focused cell a frame or two after a key, so poll this. */
const focusedLabel = (page) =>
  page.getByRole('grid').evaluate((grid) => grid.ariaActiveDescendantElement?.ariaLabel);

test('shows verdicts and placement, and the panel says why', async ({ page, serve }) => {
  await openMatrix(page, await serveObjects(serve, CLUSTER), EXACT);
  await expect(await cellOf(page, 'shop/web', 'no taints')).toHaveAccessibleName('untainted, 1 pod here');
  await expect(await cellOf(page, 'shop/web', 'gpu=true')).toHaveAccessibleName(
    'blocked, 1 pod here, 1 despite a taint',
  );
  await expect(await cellOf(page, 'shop/web', 'unreachable')).toHaveAccessibleName('evicted');

  await (await cellOf(page, 'ml/train', 'gpu=true')).click();
  await expect(panelOf(page)).toContainText('the value differs in letter case');
  await expect(panelOf(page).getByRole('mark')).toHaveText('True');
  await expectAccessible(page);

  const timed = await cellOf(page, 'shop/next', 'unreachable');
  await expect(timed).toHaveAccessibleName('timed 5m');
  await timed.click();
  await expect(panelOf(page).getByRole('list', { name: 'Taints and their tolerations' })).toContainText(
    /Tolerated for 5m.*added/,
  );

  await page.getByRole('button', { name: 'Got it' }).click();
  await page.reload();
  await expect(page.getByRole('gridcell', { selected: true })).toHaveAccessibleName('timed 5m');
  await expect(page.getByRole('region', { name: 'How taints work' })).toBeHidden();
});

test('paints each verdict with a shape of its own and none in red, under its mirror', async ({
  page,
  serve,
}) => {
  const effects = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
  const tolerations = [
    { key: 'ok', operator: 'Exists' },
    { key: 'brief', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 },
  ];
  const taints = [[], ['ok:NoSchedule'], ['brief:NoExecute'], ...effects.map((effect) => [`x:${effect}`])];
  const nodes = taints.map((each, index) => node(`n${index}`, { taints: each }));
  await openMatrix(page, await serveObjects(serve, [...nodes, pod('p', { tolerations })]), 'expand=1');
  await expect(page.getByRole('gridcell')).toHaveCount(6);
  const shapes = await page.getByRole('gridcell').evaluateAll((cells) => {
    const canvas = document.querySelector('canvas');
    const origin = canvas.getBoundingClientRect();
    return cells.map((cell) => {
      const { left, top, width, height } = cell.getBoundingClientRect();
      const { data } = canvas
        .getContext('2d')
        .getImageData(left - origin.left + 3, top - origin.top + 3, width - 6, height - 6);
      const at = [...data.keys()].filter((index) => index % 4 === 1);
      return {
        shape: at.filter((index) => Math.abs(data[index] - data[1]) > 30).join(),
        isRed: at.some((index) => data[index - 1] > Math.max(data[index], data[index + 1]) + 8),
      };
    });
  });
  expect(new Set(shapes.map(({ shape }) => shape)).size).toBe(6);
  expect(shapes.filter(({ isRed }) => isRed)).toEqual([]);
});

test('filters, groups and switches rules through the address', async ({ page, serve }) => {
  await openMatrix(page, await serveObjects(serve, CLUSTER), EXACT);
  const [rows, columns] = [page.getByRole('rowheader'), page.getByRole('columnheader')];
  const pick = async (button, option) => {
    await page
      .getByRole('search')
      .or(page.getByRole('main'))
      .getByRole('button', { name: button })
      .first()
      .click();
    await page
      .getByRole('option', { name: option })
      .or(page.getByRole('menuitemradio', { name: option }))
      .click();
  };
  const clear = async () => {
    await page.getByRole('button', { name: 'Clear the filters' }).click();
    await expect(columns.first()).toHaveText(/^3 pods in 3 workloads, by 4 nodes/);
  };

  await page.getByRole('button', { name: '1 pod Pending' }).click();
  await expect(rows).toHaveText([/ml\/train/]);
  await clear();
  await pick('Namespace', /^shop/);
  await page.getByRole('searchbox', { name: 'Search' }).fill('web-1');
  await expect(rows).toHaveText(['StatefulSet shop/web, 1 pod']);
  await expect(page).toHaveURL(/ns=shop&q=web-1/);
  await clear();
  await pick('Verdict', /^timed/);
  await expect(rows).toHaveText([/shop\/next/]);
  await pick(/^Taint$/, /^gpu=true/);
  await expect(page.getByText('No workload matches the filters')).toBeVisible();
  await clear();

  const selector = page.getByRole('searchbox', { name: 'Node label selector' });
  await selector.fill('zone in (a');
  await expect(page.getByText('The node selector is not applied.')).toBeVisible();
  await selector.fill('zone in (a)');
  await expect(columns.first()).toContainText('2 of 4 nodes in 2 groups');
  await clear();

  await page.getByRole('switch', { name: 'All scheduling rules' }).click();
  const fit = await cellOf(page, 'shop/web', 'no taints');
  await expect(fit).toHaveAccessibleName(/1 of 2 fit/);
  await fit.click();
  await expect(panelOf(page)).toContainText(/1 of 2 fit.*1 node.*cpu/);
  await page.getByRole('button', { name: 'Group by' }).click();
  await expect(page.getByRole('option', { name: /^zone/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.type('zon');
  await expect(page.getByRole('option')).toHaveText([/^zone/]);
  await page.keyboard.press('Enter');
  await expect(await cellOf(page, 'shop/web', /^a, 2 nodes/)).toHaveAccessibleName(
    /^mixed, 1 of 2 let it in/,
  );
});

test('opens, explains and edits from the keyboard alone', async ({ page, serve }) => {
  await openMatrix(page, await serveObjects(serve, CLUSTER), EXACT);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('g', 'Control+ArrowDown', 'Space');
  await expect(page.getByRole('rowheader', { name: 'shop/web-1' })).toBeVisible();
  await press('Shift+Space');
  await expect(page.getByRole('columnheader', { name: /^plain-2/ })).toBeVisible();
  await press('ArrowDown', 'ArrowRight', 'Enter');
  await expect(panelOf(page)).toContainText('shop/web-0Pod, runs on plain-1Against plain-1');
  await press('ArrowRight');
  await expect(panelOf(page)).toContainText('Pod, runs on plain-1Against plain-2');
  await press('Escape');
  await expect(panelOf(page)).toBeHidden();
  await press('ArrowLeft');
  await expect.poll(() => focusedLabel(page)).toBe('untainted, 1 pod here');

  await press('e');
  await expect(page.getByRole('dialog', { name: 'Edit taints' })).toContainText('plain-1');
  await expect(page.getByRole('combobox', { name: 'Key' })).toBeFocused();
  await page.keyboard.type('reserved');
  await press('Tab');
  await expect(page.getByRole('button', { name: 'Stage edit' })).toBeEnabled();
  await page.getByRole('button', { name: 'Stage edit' }).press('Enter');
  await expect(await cellOf(page, 'shop/web-0', 'reserved:NoSchedule (added)')).toHaveAccessibleName(
    'blocked, 1 pod here, 1 despite a taint, was untainted',
  );
  await expect(page.getByRole('grid')).toBeFocused();

  await press('x');
  await expect(page.getByRole('rowheader')).toHaveText([/train/, /next/, /web-0/, /web-1/]);
  await expect(page.getByRole('columnheader')).toHaveCount(5);
});

test("stages a removal from a column's header, and follows the nodes to their new group", async ({
  page,
  serve,
}) => {
  await openMatrix(page, await serveObjects(serve, CLUSTER), EXACT);
  await page.getByRole('columnheader', { name: 'gpu=true' }).click();
  await panelOf(page).getByRole('button', { name: 'Remove gpu=true:NoSchedule' }).click();
  await expect(await cellOf(page, 'ml/train', '3 nodes: gpu=true:NoSchedule (removed)')).toHaveAccessibleName(
    'untainted, 1 pod here, was blocked',
  );
  await expect(panelOf(page).getByRole('heading', { level: 2 })).toHaveText('unreserved (3 nodes)');
  await expectAccessible(page);

  const header = page.getByRole('columnheader', { name: 'unreachable' });
  await header.click({ position: { x: (await header.boundingBox()).width - 12, y: 14 } });
  await expect(page.getByRole('dialog', { name: 'Edit taints' })).toContainText('lost-1');
});

test('the panel follows the nodes that a filter shows, and edits none that it hides', async ({
  page,
  serve,
}) => {
  const taints = ['x:NoSchedule', 'y:NoSchedule', 'z:NoSchedule'];
  const nodes = many(8, (id, index) =>
    node(`n${id}`, { labels: { zone: index < 6 ? 'far' : 'near' }, taints: taints.slice(index < 2 ? 1 : 0) }),
  );
  await openMatrix(page, await serveObjects(serve, [...nodes, pod('p')]), EXACT);
  await page.getByRole('searchbox', { name: 'Node label selector' }).fill('zone=near');
  await page.getByRole('columnheader', { name: /, 2 nodes: x:/ }).click();
  const [panel, bar] = [panelOf(page), page.getByRole('region', { name: 'Plan' })];
  for (const [index, key] of ['x', 'y'].entries()) {
    const cross = panel.getByRole('button', { name: `Remove ${key}:NoSchedule` });
    await cross.dblclick({ delay: 100 });
    await expect(cross).toBeHidden();
    await expect(panel).toContainText('n0006');
    await expect(bar).toContainText(new RegExp(`${index + 1} edits? staged.*Changes 2 nodes`));
  }

  await page.getByRole('searchbox', { name: 'Node label selector' }).fill('zone=far');
  await expect(panel).toContainText('The filters hide this column.');
  await expect(panel.getByRole('button', { name: 'Remove z:NoSchedule' })).toBeDisabled();
});

test("removing one value of a key from a label's column leaves the other values", async ({ page, serve }) => {
  const nodes = ['a', 'b'].map((team) =>
    node(team, { labels: { zone: 'x' }, taints: [`team=${team}:NoSchedule`] }),
  );
  await openMatrix(page, await serveObjects(serve, [...nodes, pod('p')]), 'group=label:zone&col=label/x');
  await panelOf(page).getByRole('button', { name: 'Remove team=a:NoSchedule' }).click();
  await page.getByRole('button', { name: 'Stage edit', disabled: false }).click();
  await expect(page.getByRole('columnheader').last()).toHaveText(
    'x, 2 nodes: team=a:NoSchedule (removed), team=b:NoSchedule on 1',
  );
});

test('removing a taint with no value leaves the same key where it has one', async ({ page, serve }) => {
  const nodes = ['team', 'team=b'].map((taint, index) =>
    node(`n${index}`, { labels: { zone: 'x' }, taints: [`${taint}:NoSchedule`] }),
  );
  await openMatrix(page, await serveObjects(serve, [...nodes, pod('p')]), 'group=label:zone&col=label/x');
  await panelOf(page).getByRole('button', { name: 'Remove team:NoSchedule' }).click();
  await page.getByRole('button', { name: 'Stage edit', disabled: false }).click();
  await expect(page.getByRole('columnheader').last()).toHaveText(
    'x, 2 nodes: team:NoSchedule (removed), team=b:NoSchedule on 1',
  );
});

test('has a legend, and teaches the three effects until the hint is dismissed', async ({ page, serve }) => {
  const server = await serveObjects(serve, [node('n'), pod('p')]);
  await openMatrix(page, server);
  const hint = page.getByRole('region', { name: 'How taints work' });
  await expect(hint.getByRole('term')).toHaveText(['PreferNoSchedule', 'NoSchedule', 'NoExecute']);
  await hint.getByRole('button', { name: 'Got it' }).click();
  await openMatrix(page, server);
  await expect(hint).toBeHidden();
  const legend = page.getByRole('list', { name: 'Legend' });
  for (const verdict of ['untainted', 'tolerated', 'avoided', 'timed', 'blocked', 'evicted'])
    await expect(legend).toContainText(`${verdict}: `);
});

test('scrolls a large opened matrix under pinned headers, holding only what is on screen', async ({
  page,
  serve,
}) => {
  const nodes = many(600, (id) => node(`node-${id}`));
  const pods = many(3000, (id, index) =>
    pod(`app-${id}`, { owner: 'Job/app', node: nodes[index % 600].metadata.name }),
  );
  const server = await serveObjects(serve, [...nodes, ...pods]);
  await openMatrix(page, server, 'expand=1');
  const grid = page.getByRole('grid');
  await expect(grid).toHaveAttribute('aria-rowcount', '3001');
  const top = (await page.getByRole('columnheader', { name: 'node-0000' }).boundingBox()).y;

  await grid.evaluate((element) => element.scrollTo(element.scrollWidth, element.scrollHeight));
  await expect(await cellOf(page, 'app-2999', 'node-0599')).toHaveAccessibleName('untainted, 1 pod here');
  expect((await page.getByRole('columnheader', { name: 'node-0599' }).boundingBox()).y).toBe(top);
  expect((await page.getByRole('rowheader', { name: 'app-2999' }).boundingBox()).x).toBe(0);
  expect(await page.locator('[role=gridcell]').count()).toBeLessThan(1500);

  await openMatrix(page, server, 'row=Pod/default/app-1500&col=node/node-0300');
  await expect(page.locator('[role=gridcell][aria-selected]')).toHaveAccessibleName('untainted, 1 pod here');
  await expect(page.locator('[role=gridcell][aria-selected]')).toBeInViewport();
});

test('fits 30 long taints on one node into 1,024 pixels, and shows markup as text', async ({
  page,
  serve,
}) => {
  const taints = many(
    30,
    (id) => `${'very-long.'.repeat(20)}example.com/${'k'.repeat(55)}${id}=${'v'.repeat(63)}:NoSchedule`,
  );
  const objects = [node('n'.repeat(200), { taints }), pod('<img src=x onerror=alert(1)>')];
  await page.setViewportSize({ width: 1024, height: 700 });
  await openMatrix(page, await serveObjects(serve, objects));
  await expect(page.getByRole('columnheader', { name: '24 more' })).toBeVisible();
  await page.getByRole('gridcell').click();
  await expect(panelOf(page).getByRole('heading', { level: 2 })).toHaveText(
    'default/<img src=x onerror=alert(1)>',
  );
  await expect(panelOf(page).getByText('No toleration comes near.')).toHaveCount(30);
  const overflows = await page
    .locator('html, header > div, aside, aside > div')
    .evaluateAll((elements) => elements.filter((each) => each.scrollWidth > each.clientWidth).length);
  expect(overflows).toBe(0);
});

test('says why it is empty, and what went wrong', async ({ page, serve }) => {
  await openMatrix(page, await serveObjects(serve, [pod('p')]));
  await expect(page.getByText('The files hold no Node.')).toBeVisible();
  await expectAccessible(page);

  const server = await serveObjects(serve, [node('only')]);
  await openMatrix(page, server);
  await expect(page.getByText('There are no workloads to show')).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'only, 1 node: no taints' })).toBeVisible();

  await page.goto(`${page.url()}?group=colour`);
  await expect(page.getByRole('alert')).toContainText('Nodes cannot be grouped by "colour".');
});
