import type { Command, Option } from 'commander';

function optionsByFlag(program: Command): Map<string | undefined, Option> {
  const options = [program, ...program.commands].flatMap((command) => command.options);
  return new Map(options.flatMap((option) => [option.short, option.long].map((flag) => [flag, option])));
}

function switchesOn(flag: string, value: string): boolean {
  return value === 'true' || (flag === '--dry-run' && (value === 'client' || value === 'server'));
}

/**
 * Rewrites what kubectl accepts and Commander does not: `-n=shop`, `--dry-run=client`, `--overwrite=true`,
 * and a command's flags before its name.
 */
export function fromKubectlSpelling(program: Command, args: readonly string[]): string[] {
  const options = optionsByFlag(program);
  const words: string[] = [];
  let hasOperand = false;
  const rest = args.values();
  for (const arg of rest) {
    const [, flag = arg, value] = /^(-[^=]+)=(.*)$/s.exec(arg) ?? [];
    const option = options.get(flag);
    if (arg === '--') words.push(arg, ...rest);
    else if (option?.required) {
      const given = value ?? rest.next().value;
      words.push(flag, ...(given === undefined ? [] : [given]));
    } else if (arg.startsWith('-')) words.push(option && value && switchesOn(flag, value) ? flag : arg);
    else {
      if (!hasOperand && program.commands.some((command) => command.name() === arg)) words.unshift(arg);
      else words.push(arg);
      hasOperand = true;
    }
  }
  return words;
}
