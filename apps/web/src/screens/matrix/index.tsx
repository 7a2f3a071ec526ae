import { useMemo, type ReactNode } from 'react';
import { useSearchParams } from '../../state/location.ts';
import { useShortcuts } from '../../state/shortcuts.ts';
import { FirstRunHint } from './first-run-hint.tsx';
import { Legend } from './legend.tsx';
import styles from './matrix.module.css';
import { specOf, toggledExpand } from './params.ts';
import { Toolbar } from './toolbar.tsx';
import { Workspace } from './workspace.tsx';

export default function MatrixScreen(): ReactNode {
  const [params, setParams] = useSearchParams();
  const spec = useMemo(() => specOf(params), [params]);
  useShortcuts({
    g: () => document.querySelector<HTMLElement>('main [role=grid]')?.focus(),
    x: () => setParams(toggledExpand(spec)),
    r: () => setParams({ rules: spec.allRules ? '' : 'all' }),
  });
  return (
    <div className={styles.screen}>
      <h1 className="visually-hidden">Matrix</h1>
      <Toolbar spec={spec} />
      <FirstRunHint />
      <Workspace spec={spec} />
      <Legend spec={spec} />
    </div>
  );
}
