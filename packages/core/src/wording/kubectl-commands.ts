import { kubectl } from '../base/text/shell.ts';
import { formatTaint, taintId } from '../model/taints/identity.ts';
import type { NodeChange } from '../simulation/plan/node-changes.ts';

/** Keeps a line well within any system's limit on arguments. */
const NODES_PER_COMMAND = 200;

/** A name from a file may look like a flag. */
export function kubectlCommand(
  context: string | undefined,
  verb: string,
  operands: readonly string[],
  flags: readonly string[] = [],
): string {
  const isAmbiguous = operands.some((word) => word.startsWith('-'));
  return kubectl(context, verb, ...(isAmbiguous ? [...flags, '--', ...operands] : [...operands, ...flags]));
}

function inChunks(names: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(names.length / NODES_PER_COMMAND) }, (_, index) =>
    names.slice(index * NODES_PER_COMMAND, (index + 1) * NODES_PER_COMMAND),
  );
}

function taintCommands(changes: readonly NodeChange[], context: string | undefined): string[] {
  const groups = new Map<string, { specs: string[]; flags: string[]; names: string[] }>();
  for (const { before, added, removed } of changes) {
    const addedIds = new Set(added.map(taintId));
    const dropped = removed.map(taintId).filter((id) => !addedIds.has(id));
    const specs = [...added.map(formatTaint), ...dropped.map((id) => `${id}-`)];
    if (specs.length === 0) continue;
    const flags = dropped.length < removed.length ? ['--overwrite'] : [];
    const key = JSON.stringify([specs, flags]);
    const group = groups.get(key) ?? { specs, flags, names: [] };
    group.names.push(before.name);
    groups.set(key, group);
  }
  return [...groups.values()].flatMap(({ specs, flags, names }) =>
    inChunks(names).map((chunk) => kubectlCommand(context, 'taint', ['nodes', ...chunk, ...specs], flags)),
  );
}

/** Written from what each node really gains and loses, because kubectl refuses to remove what is not there. */
export function kubectlCommands(changes: readonly NodeChange[], context: string | undefined): string[] {
  const toggles = (verb: 'cordon' | 'uncordon'): string[] => {
    const wanted = verb === 'cordon';
    const toggled = changes.filter(
      (it) => it.written.unschedulable === wanted && it.before.unschedulable !== wanted,
    );
    return inChunks(toggled.map(({ before }) => before.name)).map((chunk) =>
      kubectlCommand(context, verb, chunk),
    );
  };
  // No node is open to pods in between.
  return [...toggles('cordon'), ...taintCommands(changes, context), ...toggles('uncordon')];
}
