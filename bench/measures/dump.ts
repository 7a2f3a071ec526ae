import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ItemSplitter } from '@taintmap/sources/json';
import { writeDump } from '../cluster/dump.ts';
import type { Shape } from '../cluster/nodes.ts';
import type { Figure } from '../figure.ts';
import { costOf, TAINTMAP } from '../processes.ts';
import { median, repeated, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';

/** The file is larger than a string can be, so it is cut into items, and each is parsed and dropped. */
async function parseItems(path: string): Promise<void> {
  const splitter = new ItemSplitter({ onItem: (text) => void JSON.parse(text) });
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }))
    splitter.push(chunk as Buffer);
}

export async function* measureDump(shape: Shape): AsyncGenerator<Figure> {
  const folder = await mkdtemp(join(tmpdir(), 'taintmap-bench-'));
  try {
    const path = join(folder, 'dump.json');
    await writeDump(shape, path);
    const rounds = await repeated(shape.pods > 30_000 ? 1 : 3, async () => ({
      parsingMs: await timed(() => parseItems(path)),
      ...(await costOf(process.execPath, [TAINTMAP, 'explain', '-f', path, '-o', 'json'])),
    }));
    const explainMs = median(rounds.map((round) => round.milliseconds));
    const ratio = explainMs / median(rounds.map((round) => round.parsingMs));
    const { dumpOverParsing, memoryMiB } = targetsFor(shape);
    const peak = Math.max(...rounds.map((round) => round.peakMiB));
    yield { name: 'The JSON dump', value: (await stat(path)).size / 2 ** 20, unit: 'MiB' };
    yield { name: 'explain -f', value: explainMs / 1000, unit: 's' };
    yield { name: 'explain -f against only parsing', value: ratio, unit: 'times', atMost: dumpOverParsing };
    yield { name: 'Peak memory of explain -f', value: peak, unit: 'MiB', atMost: memoryMiB };
  } finally {
    await rm(folder, { recursive: true });
  }
}
