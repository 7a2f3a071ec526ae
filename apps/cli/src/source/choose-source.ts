import { setFlagsFromString } from 'node:v8';
import { UserError } from '@taintmap/core';
import type { Offer } from '@taintmap/server';
import type { Source, SourceOptions } from '@taintmap/sources';
import type { LiveSource } from '@taintmap/sources/live';
import type { SourceFlags } from './flags.ts';

export interface Chosen {
  /** It may still be loading. */
  readonly source: Source;
  /** What a page may switch to. */
  readonly offers: () => readonly Offer[];
}

/** Replaced pods and past answers die in the old heap, which V8 would let grow to four times what is alive. */
function limitHeapGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

async function demo(options: SourceOptions): Promise<Chosen> {
  const { openDemo } = await import('@taintmap/sources/demo');
  return { source: openDemo(options), offers: () => [] };
}

async function live(flags: SourceFlags, options: SourceOptions): Promise<Chosen> {
  const { loadKubeconfig, openLive } = await import('@taintmap/sources/live');
  const { kubeconfig, managementContext, namespace } = flags;
  const open = (context?: string): LiveSource =>
    openLive({ ...options, kubeconfig, managementContext, namespace, context });
  const source = open(flags.context);
  // Whatever is loaded next blocks the thread, and the API server can use that time.
  await source.requestsSent();
  if (options.watch) {
    // The bytes of a list count towards the limit, so a tight one would have the heap marked ten times a load.
    limitHeapGrowth(150);
    void source
      .loaded()
      .catch(() => undefined)
      .then(() => limitHeapGrowth(50));
  }
  if (flags.context) return { source, offers: () => [] };
  let names: readonly string[] = [];
  const offers = (): Offer[] => {
    try {
      names = loadKubeconfig({ kubeconfig }).contexts.map(({ name }) => name);
    } catch (error) {
      // While the file is being rewritten, the contexts that it last had stay on offer.
      if (!(error instanceof UserError)) throw error;
    }
    return names.map((name) => ({ type: 'live', name, open: () => open(name) }));
  };
  return { source, offers };
}

async function files(paths: readonly string[], flags: SourceFlags, options: SourceOptions): Promise<Chosen> {
  const given = [['--context', flags.context], ['--base', flags.base], ...paths.map((path) => ['-f', path])];
  const empty = given.find(([, value]) => value === '');
  if (empty) {
    throw new UserError(
      'invalid-input',
      `${empty[0]} was given an empty value.`,
      'If it comes from a variable, check that the variable is set.',
    );
  }
  if (flags.managementContext && !flags.context) {
    throw new UserError(
      'invalid-input',
      'With -f alone no cluster is contacted, so --management-context has no effect.',
      "Add --context, or give Cluster API's objects in another -f.",
    );
  }
  if (flags.base === '-' && paths.includes('-'))
    throw new UserError(
      'invalid-input',
      '--base and -f both name standard input.',
      'Save one of them to a file.',
    );
  const context = flags.context ? (await live(flags, options)).source : undefined;
  const { layFilesOver, openFiles } = await import('@taintmap/sources/files');
  limitHeapGrowth(20);
  const fileOptions = { ...options, namespace: flags.namespace };
  const cluster = flags.base ? await openFiles([flags.base], { ...options, isBase: true }) : context;
  const opening = cluster ? layFilesOver(cluster, paths, fileOptions) : openFiles(paths, fileOptions);
  return { source: await opening, offers: () => [] };
}

/** With `onFallback`, the demo stands in where there is no kubeconfig at all and the flags ask for no cluster. */
export async function chooseSource(
  flags: SourceFlags,
  wanted: Omit<SourceOptions, 'poolLabels' | 'kubernetesVersion'>,
  onFallback?: () => void,
): Promise<Chosen> {
  const options = { ...wanted, poolLabels: flags.poolLabel, kubernetesVersion: flags.kubernetesVersion };
  if (flags.demo) return demo(options);
  if (flags.filename) return files(flags.filename, flags, options);
  if (flags.base !== undefined) {
    throw new UserError(
      'invalid-input',
      '--base names what files are laid over, and no files were given.',
      'Add the manifests with -f, or open the dump alone with -f.',
    );
  }
  try {
    return await live(flags, options);
  } catch (error) {
    const isAbsent = error instanceof UserError && error.code === 'no-kubeconfig';
    if (!isAbsent || !onFallback || flags.context || flags.managementContext) throw error;
    onFallback();
    return demo(options);
  }
}
