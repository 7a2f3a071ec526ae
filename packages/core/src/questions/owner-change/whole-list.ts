import { shellCommand } from '../../base/text/shell.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import { changedList } from './changed-list.ts';

/** Parts of a jq program, for a tool whose `--node-taints` replaces a pool's whole list. */
interface ListFormat {
  /** From the tool's JSON for the pool to a list of `key=value:Effect`. */
  readonly read: string;
  /** Stops on a list that the tool would not write whole. */
  readonly check?: string;
}

export const GKE_LIST: ListFormat = {
  read: String.raw`[.config.taints[]? | "\(.key)=\(.value // ""):\({NO_SCHEDULE: "NoSchedule", PREFER_NO_SCHEDULE: "PreferNoSchedule", NO_EXECUTE: "NoExecute"}[.effect] // error("unknown effect"))"]`,
  check: `if (map(split("=")[0]) | unique | length) < length then error("gcloud keeps only one taint for each key") else . end`,
};

export const AKS_LIST: ListFormat = { read: '.nodeTaints // []' };

/** Matches the `key=value:Effect` of each taint that a change removes or overwrites. */
function patternOf(change: Change): string[] {
  if (change.type !== 'add' && change.type !== 'remove') return [];
  const literal = (text: string): string => text.replaceAll(/[^\w/-]/g, String.raw`\$&`);
  const { key, effect } = change.type === 'add' ? change.taint : change;
  const only = change.type === 'remove' ? change.ifValue : undefined;
  const value = only === undefined ? '(=.*)?' : `=${literal(only)}`;
  return [`${literal(key)}${value}:${effect ? literal(effect) : '.*'}`];
}

/** Reads the pool's real list, changes it and writes it back. Nothing is written unless every step before worked. */
export function wholeListCommand(
  format: ListFormat,
  changes: readonly Change[],
  { read, update }: { readonly read: readonly string[]; readonly update: readonly string[] },
): string {
  const dropped = `^(${changes.flatMap(patternOf).join('|')})$`;
  // `key=:Effect` where there is no value: gcloud splits each taint at its `=`.
  const added = changedList([], changes).map(({ key, value = '', effect }) => `${key}=${value}:${effect}`);
  // Unlike jq's usual loop, `input` fails where there is none.
  const program = [
    'input',
    format.read,
    `map(select(test(${JSON.stringify(dropped)}) | not)) + ${JSON.stringify(added)}`,
    ...(format.check ? [format.check] : []),
    'join(",")',
  ].join(' | ');
  const steps = [
    `pool=$(${shellCommand(read)})`,
    `taints=$(printf %s "$pool" | ${shellCommand(['jq', '-nr', program])})`,
    `${shellCommand(update)} --node-taints="$taints"`,
  ];
  return `(${steps.join(' && ')})`;
}
