import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { usePlan } from '../../plan/plan-store.ts';
import { lazyPart } from '../../shell/lazy-part.tsx';
import { useSource } from '../../state/location.ts';
import { lastMatrix } from '../../state/matrix-memory.ts';
import { useShortcuts } from '../../state/shortcuts.ts';
import { createStore } from '../../state/store.ts';
import { WHOLE, type Camera, type ViewHandle } from './camera.ts';
import { FirstRunHint } from './first-run-hint.tsx';
import { Legend } from './legend.tsx';
import { legendOf } from './looks.ts';
import styles from './matrix.module.css';
import { groupingOf, levelOf, paramsOf, specOf, useMatrixParams, type Level } from './params.ts';
import { Strip } from './strip.tsx';
import { Toolbar } from './toolbar.tsx';
import { focusView, Workspace } from './workspace.tsx';
import { ZoomControls } from './zoom-controls.tsx';

const Comparison = lazyPart(() => import('../../diff/comparison.tsx'));

export default function MatrixScreen(): ReactNode {
  const [[params, setParams], source, hasPlan] = [useMatrixParams(), useSource(), usePlan() !== undefined];
  const spec = useMemo(() => specOf(params, hasPlan), [params, hasPlan]);
  const { allRules, compare } = spec;
  const level = levelOf(params);
  const legend = useMemo(
    () => legendOf({ allRules, hasPlan, compare, isMap: level === 'map' }),
    [allRules, hasPlan, compare, level],
  );
  const view = useRef<ViewHandle>(null);
  const [camera] = useState(() => createStore<Camera>(WHOLE));

  useEffect(() => {
    // The next screen's address arrives before this one is gone.
    if (!location.pathname.endsWith('/matrix')) return;
    lastMatrix.set(new Map(lastMatrix.get()).set(source, params));
    // The grouping that a link implies must outlast its selection.
    if (!params.group && groupingOf(params) === 'taints') setParams({ group: 'taints' }, { push: false });
  }, [source, params, setParams]);

  const show = (next: Level): void => {
    camera.set(WHOLE);
    setParams(paramsOf(next));
  };
  const zoom = (steps: number): void => view.current?.zoom(steps);
  useShortcuts({
    g: focusView,
    x: () => show(level === 'pools' ? 'pods' : 'pools'),
    r: () => setParams({ rules: allRules ? '' : 'all' }),
    '+': () => zoom(1),
    '=': () => zoom(1),
    '-': () => zoom(-1),
    '0': () => show('map'),
  });
  return (
    <div className={styles.screen}>
      <h1 className="visually-hidden">Matrix</h1>
      {compare && <Comparison compare={compare} />}
      <Toolbar spec={spec} canvas={() => view.current?.canvas()} />
      <div className={styles.bar}>
        <Strip />
        <ZoomControls level={level} onLevel={show} onZoom={zoom} />
      </div>
      <Workspace spec={spec} camera={camera} view={view} />
      <FirstRunHint />
      <Legend entries={legend} />
    </div>
  );
}
