import { join } from 'node:path';
import { DIST, ROOT } from './root.ts';

/** Returns the files that went into the bundle. */
export async function buildWeb(): Promise<string[]> {
  // A test runner sets this to `test`, which would bundle React's development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  const result = await build({
    root: join(ROOT, 'apps/web'),
    logLevel: 'warn',
    build: { outDir: join(DIST, 'web'), emptyOutDir: true },
  });
  const outputs = [result].flat().flatMap((each) => ('output' in each ? each.output : []));
  return outputs.flatMap((output) => (output.type === 'chunk' ? output.moduleIds : output.originalFileNames));
}
