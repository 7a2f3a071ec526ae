import { Option, type Command } from 'commander';
import type { ExitCode } from './exit-code.ts';

/** A command's `run.ts`. Its flags include the source flags. */
interface Runner<Flags> {
  readonly run: (flags: Flags, args: readonly string[]) => Promise<ExitCode>;
}

/** An action whose code loads only when it runs, which keeps `--help` instant. */
export function lazily<Flags>(load: () => Promise<Runner<Flags>>): (this: Command) => Promise<void> {
  return async function action() {
    const { run } = await load();
    process.exitCode = await run(this.optsWithGlobals() as Flags, this.args);
  };
}

/** The first format is the default. */
export function outputOption(...formats: readonly [string, ...string[]]): Option {
  return new Option('-o, --output <format>', 'output format').choices(formats).default(formats[0]);
}

/** `-n`, and kubectl's `-A`, which is the default here. */
export function addNamespaceFlags(command: Command, description: string): Command {
  return command
    .option('-n, --namespace <name>', description)
    .addOption(new Option('-A, --all-namespaces', 'every namespace (the default)').conflicts('namespace'))
    .hook('preAction', () => {
      // As with kubectl, an empty name is no name.
      if (command.getOptionValue('namespace') === '') command.setOptionValue('namespace', undefined);
    });
}

export function repeatable(value: string, former: readonly string[] = []): string[] {
  return [...former, value];
}

/** For `addHelpText('after', ...)`: pairs of what an example does and its command line. */
export function examples(...pairs: readonly (readonly [what: string, command: string])[]): string {
  return `\nExamples:\n${pairs.map(([what, command]) => `  # ${what}\n  ${command}`).join('\n\n')}`;
}
