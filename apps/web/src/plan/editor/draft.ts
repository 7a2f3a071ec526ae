import {
  bareTaint,
  formatTaint,
  isEffect,
  keyProblem,
  taintId,
  UserError,
  valueProblem,
  type Effect,
  type Taint,
} from '@taintmap/core';
import { parseTaintInput, type Change, type PastedTaints } from '@taintmap/core/plan';
import type { EditorRequest } from '../panel-store.ts';

export type Action = NonNullable<EditorRequest['action']> | 'paste';

/** The form's fields, as typed. */
export interface Draft {
  readonly action: Action;
  readonly key: string;
  readonly value: string;
  readonly effect: Effect;
  /** The taint to change or remove. */
  readonly existing: Taint | undefined;
  readonly pasted: string;
}

export interface Reading {
  /** Empty while the form is incomplete or has an error. */
  readonly changes: readonly Change[];
  readonly errors: { readonly key?: string; readonly value?: string; readonly pasted?: string };
  /** What is still needed, where that is no error. */
  readonly missing?: string;
  /** The nodes that a pasted command names. */
  readonly nodes?: PastedTaints['nodes'];
}

export function fieldsOf({ key, value = '', effect }: Taint): Pick<Draft, 'key' | 'value' | 'effect'> {
  return { key, value, effect: isEffect(effect) ? effect : 'NoSchedule' };
}

export function firstDraft({ taint, action = taint ? 'change' : 'add' }: EditorRequest): Draft {
  const fields = fieldsOf(taint ?? { key: '', effect: 'NoSchedule' });
  return {
    action,
    ...fields,
    existing: action === 'add' ? undefined : taint && bareTaint(taint),
    pasted: '',
  };
}

/** Whole taints and commands get pasted into the key's field too. */
export function withKeyText(draft: Draft, text: string): Draft {
  try {
    const { changes, nodes } = parseTaintInput(text);
    const [only] = changes;
    if (!nodes && changes.length === 1 && only?.type === 'add') return { ...draft, ...fieldsOf(only.taint) };
    // `team-` is a removal to kubectl, and here the start of `team-a`.
    if (draft.action === 'add' && /[\s:]/.test(text.trim()))
      return { ...draft, action: 'paste', pasted: text };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return { ...draft, key: text };
}

function readPasted(text: string, context: string): Reading {
  if (text.trim() === '') return { changes: [], errors: {}, missing: 'Paste a taint or a kubectl command.' };
  try {
    const pasted = parseTaintInput(text);
    if ((pasted.context ?? context) === context)
      return { changes: pasted.changes, nodes: pasted.nodes, errors: {} };
    const pastedError = `This command is for the context ${pasted.context}, and this page shows ${context}. Switch cluster, or remove --context.`;
    return { changes: [], errors: { pasted: pastedError } };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { changes: [], errors: { pasted: `${error.message.replace(/\.$/, '')}. ${error.next}` } };
  }
}

function removalOf({ key, effect }: Taint): Change {
  return { type: 'remove', key, ...(isEffect(effect) && { effect }) };
}

function readTaint(draft: Draft, replaced: Taint | undefined): Reading {
  const [key, value] = [draft.key.trim(), draft.value.trim()];
  const [badKey, badValue] = [key && keyProblem(key), valueProblem(value)];
  const errors = {
    ...(badKey && { key: `The key ${badKey}.` }),
    ...(badValue && { value: `The value ${badValue}.` }),
  };
  if (badKey || badValue) return { changes: [], errors };
  if (key === '') return { changes: [], errors, missing: 'Give the taint a key.' };
  const taint = { key, ...(value && { value }), effect: draft.effect };
  if (replaced && formatTaint(replaced) === formatTaint(taint))
    return { changes: [], errors, missing: 'Change the key, the value or the effect.' };
  const removal = replaced && taintId(replaced) !== taintId(taint) ? [removalOf(replaced)] : [];
  return { changes: [...removal, { type: 'add', taint }], errors };
}

/** `context` is the name of the cluster on screen. */
export function readDraft(draft: Draft, context: string): Reading {
  const { action, existing } = draft;
  switch (action) {
    case 'cordon':
    case 'uncordon':
      return { changes: [{ type: action }], errors: {} };
    case 'paste':
      return readPasted(draft.pasted, context);
    case 'add':
      return readTaint(draft, undefined);
    case 'change':
    case 'remove':
      if (!existing) return { changes: [], errors: {}, missing: `Choose the taint to ${action}.` };
      return action === 'change'
        ? readTaint(draft, existing)
        : { changes: [removalOf(existing)], errors: {} };
  }
}
