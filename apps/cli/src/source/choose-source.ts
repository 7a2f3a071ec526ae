import { UserError } from '@taintmap/core';
import type { Offer } from '@taintmap/server';
import type { Source, SourceOptions } from '@taintmap/sources';
import type { SourceFlags } from './flags.ts';

export interface Chosen {
  /** It may still be loading. */
  readonly source: Source;
  /** What a page may switch to. */
  readonly offers: readonly Offer[];
}

async function demo(options: SourceOptions): Promise<Chosen> {
  const { openDemo } = await import('@taintmap/sources/demo');
  return { source: openDemo(options), offers: [] };
}

/** With `onFallback`, the demo stands in where there is no kubeconfig at all. */
export async function chooseSource(
  flags: SourceFlags,
  wanted: Omit<SourceOptions, 'poolLabels'>,
  onFallback?: () => void,
): Promise<Chosen> {
  const options = { ...wanted, poolLabels: flags.poolLabel };
  if (flags.demo) return demo(options);
  if (flags.filename) {
    const { openFiles } = await import('@taintmap/sources/files');
    return {
      source: await openFiles(flags.filename, { ...options, namespace: flags.namespace }),
      offers: [],
    };
  }
  if (!onFallback) throw new UserError('no-kubeconfig', 'No source was named.', 'Give -f or --demo.');
  onFallback();
  return demo(options);
}
