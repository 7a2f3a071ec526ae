import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import type { TestCluster } from '@taintmap/test-cluster';
import { chromiumOnPath } from '../../e2e/support/chromium.ts';
import type { Churn } from '../cluster/churn.ts';
import { nodeName, type Shape } from '../cluster/nodes.ts';
import type { Dashboard, Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { repeated, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';
import { measureFrames } from './frames.ts';

const CHANGES = 10;
const GRID = "document.querySelector('[role=grid]')";

async function untilShown(page: Page, text: string): Promise<void> {
  await page.waitForFunction(`${GRID}?.textContent.includes(${JSON.stringify(text)})`);
}

async function open(page: Page, link: URL): Promise<void> {
  await page.goto(link.href);
  await page.getByRole('rowheader').first().waitFor();
}

/** In KB, gzipped: every script that the page has fetched so far. */
async function scriptSize(page: Page): Promise<number> {
  const urls = await page.evaluate<string[]>("performance.getEntriesByType('resource').map((it) => it.name)");
  let bytes = 0;
  for (const url of urls.filter((each) => each.endsWith('.js')))
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return bytes / 1000;
}

/** From before the request that taints a node until its new column shows. Every column is on screen. */
async function timeTaint(page: Page, cluster: TestCluster, round: number): Promise<number> {
  const key = `0-probe-${round}`;
  const patch = { spec: { taints: [{ key, effect: 'NoSchedule' }] } };
  return timed(async () => {
    await cluster.api.patch(`/api/v1/nodes/${nodeName(1)}`, patch);
    await untilShown(page, key);
  });
}

/** From before the request that creates a pod until its row shows. The namespace sorts first. */
async function timePod(page: Page, cluster: TestCluster, round: number): Promise<number> {
  const name = `probe-${round}`;
  const spec = { nodeName: nodeName(1), containers: [{ name, image: 'probe' }] };
  return timed(async () => {
    await cluster.api.post('/api/v1/namespaces/default/pods', { metadata: { name }, spec });
    await untilShown(page, name);
  });
}

export async function* measureBrowser(
  dashboard: Dashboard,
  cluster: TestCluster,
  churn: Churn,
  shape: Shape,
): AsyncGenerator<Figure> {
  const { changeMs } = targetsFor(shape);
  const { id } = await dashboard.ask<Status>('/status');
  const browser = await chromium.launch({ channel: 'chromium', executablePath: chromiumOnPath() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, bypassCSP: true });
    page.setDefaultTimeout(120_000);
    await open(page, dashboard.link);
    yield {
      name: 'Script of the first page load',
      value: await scriptSize(page),
      unit: 'KB',
      atMost: 250,
    };
    const taints = await churn.during(() => repeated(CHANGES, (round) => timeTaint(page, cluster, round)));
    await open(page, new URL(`/s/${id}/matrix?expand=1`, dashboard.link));
    const pods = await churn.during(() => repeated(CHANGES, (round) => timePod(page, cluster, round)));
    const slowest = Math.max(...taints, ...pods);
    yield { name: 'A change reaches the screen, slowest', value: slowest, unit: 'ms', atMost: changeMs };
    yield* measureFrames(page, shape);
  } finally {
    await browser.close();
  }
}
