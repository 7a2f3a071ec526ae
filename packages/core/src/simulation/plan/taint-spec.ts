import { UserError } from '../../base/user-error.ts';
import { EFFECTS, type Effect } from '../../model/taint.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { intendedWord, isEffect, keyProblem, valueProblem } from '../../model/taints/validation.ts';
import { removes, type NodeState } from './apply-changes.ts';
import { kubectlKeyErrors, kubectlValueErrors } from './kubectl-wording.ts';
import type { Change } from './plan.ts';

export type TaintChange = Extract<Change, { type: 'add' | 'remove' }>;

const FORM = 'Write key=value:Effect or key:Effect to add a taint, and key:Effect- or key- to remove one.';
const ADD_EFFECT = `End it with a colon and one of ${EFFECTS.join(', ')}, or write key- to remove a taint.`;

function invalidSpec(text: string, next: string, details: readonly string[] = []): UserError {
  const because = details.length > 0 ? `, ${details.join('; ')}` : '';
  return new UserError('invalid-input', `invalid taint spec: ${text}${because}`, next);
}

function parseEffect(text: string): Effect {
  if (isEffect(text)) return text;
  const intended = intendedWord(text, EFFECTS);
  throw new UserError(
    'invalid-input',
    `invalid taint effect: ${text}, unsupported taint effect`,
    intended ? `Write ${intended}.` : `Use one of ${EFFECTS.join(', ')}.`,
  );
}

/** Checks in kubectl's order, so that the first error is the same. */
function parseFields(text: string): { key: string; value: string; effect: Effect | undefined } {
  const [head = '', effectText, ...extra] = text.split(':');
  if (extra.length > 0) throw invalidSpec(text, FORM);
  const effect = effectText === undefined ? undefined : parseEffect(effectText);
  const [key = '', value = '', ...more] = effect ? head.split('=') : [head];
  if (more.length > 0) throw invalidSpec(text, FORM);
  const badValue = valueProblem(value);
  if (badValue) throw invalidSpec(text, `The value ${badValue}.`, kubectlValueErrors(value));
  const badKey = keyProblem(key);
  if (badKey)
    throw invalidSpec(text, key.includes('=') ? ADD_EFFECT : `The key ${badKey}.`, kubectlKeyErrors(key));
  return { key, value, effect };
}

function parseSpec(spec: string): TaintChange {
  if (spec.endsWith('-')) {
    // kubectl ignores the value in a removal.
    const { key, effect } = parseFields(spec.slice(0, -1));
    return { type: 'remove', key, ...(effect && { effect }) };
  }
  const { key, value, effect } = parseFields(spec);
  if (!effect) throw invalidSpec(spec, ADD_EFFECT);
  return { type: 'add', taint: { key, ...(value && { value }), effect } };
}

/** Reads kubectl's taint arguments. Throws a `UserError` whose message begins as kubectl's does. */
export function parseTaintSpecs(specs: readonly string[]): TaintChange[] {
  if (specs.length === 0) throw new UserError('invalid-input', 'at least one taint update is required', FORM);
  const seen = new Map<string, string>();
  const changes = specs.map((spec) => {
    const change = parseSpec(spec);
    if (change.type === 'remove') return change;
    const earlier = seen.get(taintId(change.taint));
    if (earlier !== undefined) {
      throw new UserError(
        'invalid-input',
        `duplicated taints with the same key and effect: ${earlier} and ${spec}`,
        'A node holds one taint for each key and effect. Keep one, or give each value a key of its own.',
      );
    }
    seen.set(taintId(change.taint), spec);
    return change;
  });
  const removals = changes.filter((change) => change.type === 'remove');
  const conflicts = changes
    .flatMap((change) => (change.type === 'add' ? removals.filter((it) => removes(it, change.taint)) : []))
    .map(({ key, effect = '' }) => `${key}=${effect}`);
  if (conflicts.length === 0) return changes;
  throw new UserError(
    'invalid-input',
    `can not both modify and remove the following taint(s) in the same command: ${conflicts.join(', ')}`,
    'To change a value, add the taint alone and overwrite. To change an effect, remove key:OldEffect- only.',
  );
}

/** kubectl's argument for a taint change; `cordon` or `uncordon` for the others. */
export function formatChange(change: Change): string {
  if (change.type === 'add') return formatTaint(change.taint);
  if (change.type === 'remove') return change.effect ? `${change.key}:${change.effect}-` : `${change.key}-`;
  return change.type;
}

/** Why `kubectl taint` would leave this node entirely unchanged, in its words. */
export function kubectlRefusal(
  node: Pick<NodeState, 'taints'> & { readonly name: string },
  changes: readonly Change[],
  overwrite: boolean,
): string | undefined {
  const present = new Set(node.taints.map(taintId));
  const existing = changes.flatMap((it) =>
    it.type === 'add' && present.has(taintId(it.taint)) ? [it.taint.key] : [],
  );
  if (existing.length > 0 && !overwrite)
    return `node ${node.name} already has ${existing.join(',')} taint(s) with same effect(s) and --overwrite is false`;
  const missing = new Set<string>();
  let { taints } = node;
  for (const change of changes) {
    if (change.type !== 'remove') continue;
    const rest = taints.filter((taint) => !removes(change, taint));
    if (rest.length === taints.length) missing.add(`taint "${formatChange(change).slice(0, -1)}" not found`);
    taints = rest;
  }
  return missing.size > 0 ? [...missing].join(', ') : undefined;
}
