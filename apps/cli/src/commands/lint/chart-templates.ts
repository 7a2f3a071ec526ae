import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isPassedOver } from '@taintmap/core';

const MOST_FOLDERS = 5000;

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The charts at and below the working folder, nearest first. */
function findCharts(): { name: string; folder: string }[] {
  const folders = ['.'];
  const charts = [];
  for (const folder of folders) {
    const chart = attempt(() => readFileSync(join(folder, 'Chart.yaml'), 'utf8'));
    const name = /^name:\s*["']?([^\s"']+)/m.exec(chart ?? '')?.[1];
    if (name) charts.push({ name, folder });
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.isDirectory() && !isPassedOver(entry.name) && folders.length < MOST_FOLDERS)
        folders.push(join(folder, entry.name));
    }
  }
  return charts;
}

let charts: ReturnType<typeof findCharts> | undefined;

/** Helm's `# Source:` path starts with the chart's name, which need not be the path of its folder. */
export function templatePath(source: string): string {
  if (existsSync(source)) return source;
  const [chart, ...below] = source.split('/');
  const paths = (charts ??= findCharts())
    .filter(({ name }) => name === chart)
    .map(({ folder }) => join(folder, ...below));
  return paths.find(existsSync) ?? source;
}
