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
import { HARD_DUMP, targetsFor } from '../targets.ts';

/** The file is larger than a string can be, so it is cut into items, and each is parsed and dropped. */
async function parseItems(path: string): Promise<void> {
  const splitter = new ItemSplitter({ onItem: (text) => void JSON.parse(text) });
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }))
    splitter.push(chunk as Buffer);
}

interface Measured {
  readonly sizeMiB: number;
  readonly parsingMs: number;
  readonly explainMs: number;
  readonly peakMiB: number;
}

async function measure(shape: Shape): Promise<Measured> {
  const folder = await mkdtemp(join(tmpdir(), 'taintmap-bench-'));
  try {
    const path = join(folder, 'dump.json');
    await writeDump(shape, path);
    const rounds = await repeated(shape.pods > 30_000 ? 1 : 3, async () => ({
      parsingMs: await timed(() => parseItems(path)),
      ...(await costOf(process.execPath, [TAINTMAP, 'explain', '-f', path, '-o', 'json'])),
    }));
    return {
      sizeMiB: (await stat(path)).size / 2 ** 20,
      parsingMs: median(rounds.map((round) => round.parsingMs)),
      explainMs: median(rounds.map((round) => round.milliseconds)),
      peakMiB: Math.max(...rounds.map((round) => round.peakMiB)),
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function* measureDump(shape: Shape): AsyncGenerator<Figure> {
  const { sizeMiB, parsingMs, explainMs, peakMiB } = await measure(shape);
  const { dumpOverParsing, readyMiB = HARD_DUMP.memoryMiB } = targetsFor(shape);
  yield { name: 'The JSON dump', value: sizeMiB, unit: 'MiB' };
  yield { name: 'explain -f', value: explainMs / 1000, unit: 's' };
  yield {
    name: 'explain -f against only parsing',
    value: explainMs / parsingMs,
    unit: 'times',
    atMost: dumpOverParsing,
  };
  yield { name: 'Peak memory of explain -f', value: peakMiB, unit: 'MiB', atMost: readyMiB };
  if (!shape.hard) return;
  const value = explainMs / (await measure({ ...shape, hard: false })).explainMs;
  yield {
    name: 'explain -f against the ordinary shape',
    value,
    unit: 'times',
    atMost: HARD_DUMP.overOrdinary,
  };
}
