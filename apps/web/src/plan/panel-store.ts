import type { NodeChoice, Problem } from '@taintmap/api';
import type { Taint } from '@taintmap/core';
import { createStore } from '../state/store.ts';
import type { Staged } from './staged.ts';

/** Nodes by name, or by a choice that the server resolves. */
export interface Where {
  readonly nodes?: readonly string[];
  readonly choice?: NodeChoice;
}

export interface EditorRequest extends Where {
  readonly action?: 'add' | 'change' | 'remove' | 'cordon' | 'uncordon';
  /** The taint to change or remove, or a start for the one to add. */
  readonly taint?: Taint;
}

export interface GuideRequest extends Where {
  readonly guide: 'what-if' | 'retire' | 'dedicate' | 'control-plane' | 'maintenance';
}

export type Panel =
  | ({ readonly type: 'editor' } & EditorRequest)
  | ({ readonly type: 'guide' } & GuideRequest)
  | { readonly type: 'drawer' };

/** What is open over the screen. */
export const openPanel = createStore<Panel | undefined>(undefined);

export type BarNotice =
  | { readonly type: 'failed'; readonly problem: Problem }
  | { readonly type: 'discarded'; readonly staged: Staged };

/** What the plan bar has to tell, and of which source. */
export const barNotice = createStore<(BarNotice & { readonly source: string }) | undefined>(undefined);

export function closePanel(): void {
  openPanel.set(undefined);
}

export function openDrawer(): void {
  openPanel.set({ type: 'drawer' });
}

export function choiceOf({ nodes, choice }: Where): NodeChoice {
  return choice ?? { by: 'names', names: nodes ?? [] };
}
