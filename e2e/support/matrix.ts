import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from './test.ts';

/** Opens the matrix of the server's own source, and waits until it shows. */
export async function openMatrix(page, server, search = '') {
  const { id } = await server.json('/status');
  await page.goto(server.link(`/s/${id}/matrix?${search}`));
  await expect(page.getByRole('grid')).toHaveAttribute('aria-busy', 'false');
}

/** The cell of the row and the column whose headers hold these texts. Both must be on screen. */
export async function cellOf(page, row, column) {
  const index = await page.getByRole('columnheader', { name: column }).getAttribute('aria-colindex');
  const line = page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: row }) });
  return line.locator(`[role=gridcell][aria-colindex="${index}"]`);
}

/** Serves these objects from a file. */
export async function serveObjects(serve, items, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-matrix-'));
  try {
    const path = join(folder, 'cluster.json');
    writeFileSync(path, JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    return await serve('-f', path, ...flags);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
