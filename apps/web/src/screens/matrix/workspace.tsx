import type { MatrixDetail, MatrixSpec } from '@taintmap/api';
import { transientId } from '@taintmap/core/matrix';
import { useEffect, useRef, useState, type ReactNode, type Ref } from 'react';
import { request } from '../../api/request.ts';
import type { Asking } from '../../api/use-question.ts';
import { usePlan } from '../../plan/plan-store.ts';
import { usePlanActions } from '../../plan/use-plan-actions.ts';
import { useSource } from '../../state/location.ts';
import { useShortcuts } from '../../state/shortcuts.ts';
import { createStore, type Store } from '../../state/store.ts';
import { ErrorCallout } from '../../ui/states.tsx';
import { WHOLE, type Camera, type ViewHandle } from './camera.ts';
import { Grid } from './grid/grid.tsx';
import type { Intent } from './grid/input.ts';
import { HoverCard, type Hover } from './hover-card.tsx';
import { ClusterMap } from './map/cluster-map.tsx';
import styles from './matrix.module.css';
import { Panel } from './panel/panel.tsx';
import { levelOf, MOST_SELECTED, NO_SELECTION, paramsOf, toggled, useMatrixParams } from './params.ts';
import { useSelection } from './use-selection.ts';

interface Props {
  readonly spec: MatrixSpec;
  readonly camera: Store<Camera>;
  readonly view: Ref<ViewHandle>;
}

export function focusView(): void {
  document.querySelector<HTMLElement>('main [data-matrix]')?.focus();
}

/** The grid or the map, and beside it the panel for whatever is selected. */
export function Workspace({ spec, camera, view }: Props): ReactNode {
  const [params, setParams] = useMatrixParams();
  const [source, plan, { openEditor, disabledReason }] = [useSource(), usePlan(), usePlanActions()];
  const [failure, setFailure] = useState<unknown>();
  const [hovered] = useState(() => createStore<Hover | undefined>(undefined));
  const { selection, query, place } = useSelection(spec);
  const [level, isOpen] = [levelOf(params), Boolean(selection.row ?? selection.column)];
  const chosen = selection.column ? [selection.column, ...(selection.moreColumns ?? [])] : [];

  // Another level is another element, which takes over the keyboard from the one that is gone.
  const shownLevel = useRef(level);
  useEffect(() => {
    if (shownLevel.current !== level && document.activeElement === document.body) focusView();
    shownLevel.current = level;
  }, [level]);
  useEffect(() => hovered.set(undefined), [hovered, spec]);

  const ask = (asking: Asking<'POST /sources/:source/matrix/detail'>): Promise<MatrixDetail> =>
    request('POST /sources/:source/matrix/detail', { source, body: { ...spec, plan, ...asking } });
  const act = async (intent: Intent): Promise<void> => {
    switch (intent.type) {
      case 'select': {
        const { row, column } = intent.selection;
        return setParams({ row, col: column, also: '' }, { push: !intent.isFollowing });
      }
      case 'add-columns': {
        const had = selection.row ? [] : chosen;
        const others = had.filter((id) => !intent.ids.includes(id));
        const isRemoval = intent.ids.length === 1 && others.length < had.length;
        const [col, ...also] = isRemoval ? others : new Set([...had, ...intent.ids]);
        return setParams({ row: '', col, also: also.slice(0, MOST_SELECTED).join() });
      }
      case 'toggle':
        if (spec.expand) return;
        return setParams({ [intent.axis]: toggled(params[intent.axis], intent.id, transientId(intent.id)) });
      case 'edit': {
        if (disabledReason) return setParams({ ...NO_SELECTION, col: intent.column });
        const [column, ...moreColumns] = chosen.includes(intent.column) ? chosen : [intent.column];
        return openEditor({ choice: (await ask({ column, moreColumns })).column?.choice });
      }
      case 'zoom':
        camera.set(intent.camera);
        return setParams(paramsOf(intent.level));
      case 'zoom-into': {
        const { row, column } = await ask({ ...intent.selection, expand: true });
        camera.set({ ...WHOLE, out: 0, row: row?.index ?? 0, column: column?.index ?? 0 });
        return setParams(paramsOf('pods'));
      }
      case 'visit': {
        const { row, column } = await ask({ at: intent.at, allRules: false });
        camera.set({ out: 0, ...intent.at, x: 0.3, y: 0.5 });
        return setParams({ ...paramsOf('pods'), row: row?.id, col: column?.id, also: '' });
      }
    }
  };
  const onIntent = (intent: Intent): void => {
    setFailure(undefined);
    hovered.set(undefined);
    act(intent).catch(setFailure);
  };
  const close = (): void => {
    focusView();
    setParams(NO_SELECTION);
  };
  useShortcuts(isOpen ? { Escape: close } : {});

  const shared = { ref: view, spec, camera, hovered, selected: place, onIntent };
  return (
    <>
      {failure !== undefined && <ErrorCallout error={failure} />}
      <div className={styles.workspace}>
        {level === 'map' ? (
          <ClusterMap {...shared} />
        ) : (
          <Grid key={level} {...shared} selection={selection} />
        )}
        {isOpen && <Panel query={query} selection={selection} onClose={close} />}
        <HoverCard spec={spec} hovered={hovered} />
      </div>
    </>
  );
}
