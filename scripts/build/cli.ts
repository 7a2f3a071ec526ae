import { chmod, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { DIST, ROOT } from './root.ts';

/** Bundled CommonJS packages call `require` for Node's own modules. */
const REQUIRE =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";

/** Returns the files that went into the bundle. */
export async function buildCli(): Promise<string[]> {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { taintmap: 'apps/cli/src/main.ts' },
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // Names stay, so that a stack trace in a bug report can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: 'none',
    banner: { js: REQUIRE },
    metafile: true,
    write: false,
    logLevel: 'warning',
  });

  await mkdir(DIST, { recursive: true });
  const stale = new Set((await readdir(DIST)).filter((name) => name.endsWith('.js')));
  const bin = join(DIST, 'taintmap.js');
  for (const { path, text } of outputFiles) {
    stale.delete(basename(path));
    await writeFile(path, path === bin ? `#!/usr/bin/env node\n${text}` : text);
  }
  await chmod(bin, 0o755);
  for (const name of stale) await rm(join(DIST, name));

  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => join(ROOT, path));
}
