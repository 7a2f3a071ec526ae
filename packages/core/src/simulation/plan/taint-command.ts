import { UserError } from '../../base/user-error.ts';
import type { Change } from './plan.ts';
import { parseTaintSpecs, type TaintChange } from './taint-spec.ts';

/** How kubectl chooses nodes. */
export type NamedNodes =
  | { readonly by: 'names'; readonly names: readonly string[] }
  | { readonly by: 'selector'; readonly selector: string }
  | { readonly by: 'all' };

export interface TaintCommand {
  readonly nodes: NamedNodes;
  readonly changes: readonly TaintChange[];
}

interface NodeFlags {
  readonly selector?: string | undefined;
  readonly all?: boolean | undefined;
}

const USAGE = 'Write: nodes (NAME... | -l SELECTOR | --all) key=value:Effect...';
const NODE_TYPE = /^(?:nodes?|no)(?:\/(.+))?$/i;

function usage(message: string, next = USAGE): UserError {
  return new UserError('invalid-input', message, next);
}

function isSpec(word: string): boolean {
  return /[=:]|-$/.test(word);
}

function nodeNames(resources: readonly string[]): string[] {
  const [type] = resources;
  if (type === undefined) throw usage('one or more resources must be specified as <resource> <name>');
  const words = type.includes('/') ? resources : [type];
  const other = words.find((word) => !NODE_TYPE.test(word));
  if (other !== undefined) throw usage(`invalid resource type ${other}, only node types are supported`);
  return type.includes('/') ? words.flatMap((word) => NODE_TYPE.exec(word)?.[1] ?? []) : resources.slice(1);
}

function namedNodes(names: readonly string[], { selector, all }: NodeFlags): NamedNodes {
  if (all && selector) throw usage("setting 'all' parameter with a non empty selector is prohibited");
  if (names.length > 0 && (all || selector))
    throw usage('name cannot be provided when a selector is specified');
  if (selector?.trim()) return { by: 'selector', selector };
  if (all) return { by: 'all' };
  if (names.length > 0) return { by: 'names', names: [...new Set(names)] };
  throw usage("at least one resource name must be specified since 'all' parameter is not set");
}

/** Reads the words after `kubectl taint`, once the flags are taken out. */
export function parseTaintArguments(words: readonly string[], flags: NodeFlags): TaintCommand {
  const firstSpec = words.findIndex(isSpec);
  const specs = firstSpec < 0 ? [] : words.slice(firstSpec);
  const late = specs.find((word) => !isSpec(word));
  if (late !== undefined) throw usage(`all resources must be specified before taint changes: ${late}`);
  const changes = parseTaintSpecs(specs);
  return { nodes: namedNodes(nodeNames(words.slice(0, firstSpec)), flags), changes };
}

/** Splits as a shell would, and expands nothing. */
function shellWords(line: string): string[] {
  const quoted = /'([^']*)'|"([^"]*)"/g;
  const joined = line.replaceAll(/\\\r?\n/g, ' ').replaceAll(/(?:^|\s)#.*/g, '');
  if (/['"]/.test(joined.replaceAll(quoted, '')))
    throw usage('A quote is not closed.', 'Close or remove it.');
  const words = joined.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? [];
  return words.map((word) => word.replaceAll(quoted, '$1$2'));
}

export interface PastedTaints {
  /** Only where a whole command was pasted. */
  readonly nodes?: NamedNodes;
  /** The command's `--context`, which may not be the cluster on screen. */
  readonly context?: string;
  readonly changes: readonly Change[];
}

/** Flags that take a value. Only the selector and the context bear on a plan. */
const VALUE_FLAG =
  /^(?:(--(?:selector|context|kubeconfig|namespace|output|field-manager))(?:=(.*))?|(-[lno])=?(.+)?)$/s;
const IGNORED_FLAG = /^--(?:overwrite|dry-run|validate)(?:=|$)/;

function parseVerb([verb, ...operands]: readonly string[], flags: NodeFlags): PastedTaints {
  if (verb === 'taint') return parseTaintArguments(operands, flags);
  if (verb !== 'cordon' && verb !== 'uncordon')
    throw usage('This is not a kubectl taint, cordon or uncordon command.');
  const names = operands.map((word) => NODE_TYPE.exec(word)?.[1] ?? word);
  return { nodes: namedNodes(names, flags), changes: [{ type: verb }] };
}

function parseCommandLine(line: readonly string[]): PastedTaints {
  const words: string[] = [];
  const values = new Map<string, string | undefined>();
  let all = false;
  for (let index = 0; index < line.length; index++) {
    const word = line[index] ?? '';
    if (word === '--') {
      words.push(...line.slice(index + 1));
      break;
    }
    const [, long, longValue, short, shortValue] = VALUE_FLAG.exec(word) ?? [];
    const flag = long ?? short;
    if (flag) values.set(flag, longValue ?? shortValue ?? line[++index]);
    else if (word === '--all' || word === '--all=true') all = true;
    else if (!word.startsWith('-')) words.push(word);
    else if (!IGNORED_FLAG.test(word)) throw usage(`unknown flag: ${word}`, 'Remove it.');
  }
  const selector = values.get('--selector') ?? values.get('-l');
  const context = values.get('--context');
  return { ...parseVerb(words, { selector, all }), ...(context && { context }) };
}

const PROGRAM = /^\s*(?:\$\s+)?(?:sudo\s+)?(?:kubectl|k|oc(?:\s+adm)?|taintmap)\s+(?=\S)/;
const NEXT_COMMAND = /[;|&]|\skubectl\s/;

export function isCommandLine(text: string): boolean {
  return PROGRAM.test(text);
}

/** Reads taint specs with spaces between them, or a whole `kubectl taint`, `cordon` or `uncordon` line. */
export function parseTaintInput(text: string): PastedTaints {
  if (!isCommandLine(text)) return { changes: parseTaintSpecs(shellWords(text)) };
  const words = shellWords(text.replace(PROGRAM, ''));
  if (NEXT_COMMAND.test(words.join(' ')))
    throw usage('This is more than one command.', 'Stage them one at a time: a plan holds many edits.');
  return parseCommandLine(words);
}
