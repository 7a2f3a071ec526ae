import { listed, UserError } from '@taintmap/core';
import type { Change, Edit } from '@taintmap/core/plan';
import { useMemo } from 'react';
import { problemOf } from '../api/api-error.ts';
import { request } from '../api/request.ts';
import { useStatus } from '../api/status.ts';
import { useCompared } from '../diff/use-compared.ts';
import { useSource } from '../state/location.ts';
import { dismissRun } from './apply/run-store.ts';
import {
  barNotice,
  choiceOf,
  openDrawer,
  openPanel,
  type EditorRequest,
  type GuideRequest,
  type Where,
} from './panel-store.ts';
import { addEdits, getStaged, setStaged } from './plan-store.ts';

export interface StageRequest extends Where {
  readonly changes: readonly Change[];
}

export interface PlanActions {
  readonly openEditor: (request?: EditorRequest) => void;
  readonly openGuide: (request: GuideRequest) => void;
  readonly openDrawer: () => void;
  /** Adds an edit with no form. A failure shows in the plan bar. */
  readonly stage: (request: StageRequest) => void;
  /** Why nothing can be staged. A user who may not apply a plan can still stage and preview one. */
  readonly disabledReason: string | undefined;
}

export function stageEdits(source: string, edits: readonly Edit[]): void {
  dismissRun(source);
  barNotice.set(undefined);
  addEdits(source, edits);
}

export function discardPlan(source: string): void {
  const staged = getStaged(source);
  setStaged(source, undefined);
  dismissRun(source);
  barNotice.set(staged && { source, type: 'discarded', staged });
}

async function resolveAndStage(source: string, { changes, ...where }: StageRequest): Promise<void> {
  const body = { choice: choiceOf(where), plan: getStaged(source)?.plan };
  const { nodes, chosenBy, missing } = await request('POST /sources/:source/plan/targets', { source, body });
  if (nodes.length === 0 || missing.length > 0) {
    const message = missing.length > 0 ? `There is no node named ${listed(missing)}.` : 'No node matches.';
    throw new UserError('not-found', message, 'Choose the nodes again.');
  }
  stageEdits(source, [{ nodes, chosenBy, changes }]);
}

export function usePlanActions(): PlanActions {
  const source = useSource();
  const isComparing = useCompared() !== undefined;
  const notReady = useStatus(({ ready, type, cluster }) => {
    if (!ready) return 'The cluster is still loading.';
    return type !== 'files' && cluster === undefined ? 'The cluster’s identity is not known yet.' : undefined;
  });
  // The matrix then shows taints that the nodes do not have.
  const disabledReason = isComparing ? 'Stop comparing first.' : notReady;
  return useMemo(
    () => ({
      openEditor: (asked = {}) => openPanel.set({ ...asked, type: 'editor' }),
      openGuide: (asked) => openPanel.set({ ...asked, type: 'guide' }),
      openDrawer,
      stage: (asked) =>
        void resolveAndStage(source, asked).catch((error: unknown) =>
          barNotice.set({ source, type: 'failed', problem: problemOf(error) }),
        ),
      disabledReason,
    }),
    [source, disabledReason],
  );
}
