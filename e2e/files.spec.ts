import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { node, workload } from '@taintmap/core/testing';
import { expect, expectAccessible, test } from './support/test.ts';

const NODE = JSON.stringify(node('db-1', { taints: ['dedicated=db:NoSchedule'] }));
const MANIFEST = `apiVersion: apps/v1
kind: Deployment
metadata: {name: <img src=x>}
spec:
  template:
    spec:
      containers: [{name: main}]
      tolerations:
        - {key: dedicated, value: DB}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
`;

function paste(page, text) {
  return page.evaluate((data) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', data);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** Through the browser's own input, as a drag from the desktop is. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
}

async function choose(page, item) {
  await page.getByRole('button', { name: 'Files' }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test.beforeEach(async ({ page, demo: _ }) => {
  await choose(page, 'Open files');
  await expect(page.getByRole('dialog', { name: 'Open files' })).toBeVisible();
});

test('opens a dropped folder, says what it read, and names the file and line of a finding', async ({
  page,
}, info) => {
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  const folder = info.outputPath('bundle');
  mkdirSync(`${folder}/apps`, { recursive: true });
  writeFileSync(`${folder}/nodes.json.gz`, gzipSync(NODE));
  writeFileSync(`${folder}/apps/web.yaml`, MANIFEST);
  await drop(page, [folder]);
  await expect(page.getByText('Read 1 Deployment and 1 Node from 2 files.')).toBeVisible();
  await expect(page.getByText('Skipped 1 ConfigMap.')).toBeVisible();
  await page.getByRole('link', { name: 'Findings' }).click();
  await expect(page.getByRole('listitem', { name: 'Warning: near-miss-toleration' })).toContainText(
    'default/<img src=x> bundle/apps/web.yaml:9',
  );
  await expectAccessible(page);

  await choose(page, 'Forget this upload');
  await expect(page).toHaveURL(/\/s\/demo\//);
  await page.goBack();
  await expect(page.getByRole('alert')).toContainText('This upload is no longer held by the server.');
  await expect(page.getByRole('banner')).not.toContainText(/bundle|From a file|Read 1/);
});

test('refuses a table with the command for a dump, and opens a paste with its prompt', async ({ page }) => {
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox').fill('NAME   STATUS\ndb-1   Ready\n');
  await dialog.getByRole('button', { name: 'Open the text' }).click();
  await expect(dialog.getByRole('alert')).toContainText(/is a table.*kubectl get nodes,pods/);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await paste(page, `$ kubectl get node db-1 -o json\n${NODE}\n`);
  await expect(page.getByText('Read 1 Node from 1 file.')).toBeVisible();
  await paste(page, JSON.stringify(workload('Deployment', 'next')));
  await expect(page.getByText('Read 1 Deployment from 1 file.')).toBeVisible();
});

test('downloads a snapshot that opens again', async ({ page }) => {
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download a snapshot')]);
  expect(download.suggestedFilename()).toMatch(/^taintmap-demo.*\.json$/);
  await choose(page, 'Open files');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose files' }).click(),
  ]);
  await chooser.setFiles(await download.path());
  await expect(page.getByText(/^Read \d+ Pods, 60 Nodes/)).toBeVisible();
});
