import { writeSnapshot } from '@taintmap/sources/files';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { print } from '../../terminal/output.ts';

export async function run(flags: SourceFlags): Promise<ExitCode> {
  await print(await writeSnapshot(await openSource(flags)));
  return EXIT.done;
}
