import { CommanderError } from 'commander';
import { EXIT } from './exit-code.ts';
import { fromKubectlSpelling } from './kubectl-spelling.ts';
import { createProgram } from './program.ts';
import { failOnShortWrites } from './terminal/whole-writes.ts';

failOnShortWrites(process.stdout);

// A reader such as `head` may leave early. The command still runs to its end, because it may be an edit.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE' || stream === process.stderr) return;
    process.stderr.write(`error: Could not write the output: ${error.message}\n`);
    process.exit(EXIT.couldNotRun);
  });
}

try {
  const program = createProgram();
  await program.parseAsync(fromKubectlSpelling(program, process.argv.slice(2)), { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
  } else {
    const { printFailure } = await import('./terminal/failure.ts');
    printFailure(error);
    process.exitCode = EXIT.couldNotRun;
  }
}

// A pipe takes its data asynchronously, and exiting would cut it short.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((end) => stream.write('', end))),
);
process.exit();
