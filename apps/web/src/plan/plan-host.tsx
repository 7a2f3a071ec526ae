import { useEffect, type ReactNode } from 'react';
import { lazyPart } from '../shell/lazy-part.tsx';
import { useSource } from '../state/location.ts';
import { useShortcuts } from '../state/shortcuts.ts';
import { useStore } from '../state/store.ts';
import { useRun } from './apply/run-store.ts';
import { barNotice, closePanel, openPanel, type Panel } from './panel-store.ts';
import { usePlan } from './plan-store.ts';
import { usePlanActions } from './use-plan-actions.ts';

const PlanBar = lazyPart(() => import('./plan-bar.tsx'));
const Editor = lazyPart(() => import('./editor/editor.tsx'));
const Drawer = lazyPart(() => import('./drawer/drawer.tsx'));
const Guide = lazyPart(() => import('./guides/guide.tsx'));

function OpenPanel({ panel }: { readonly panel: Panel }): ReactNode {
  switch (panel.type) {
    case 'editor':
      return <Editor request={panel} />;
    case 'guide':
      return <Guide request={panel} />;
    case 'drawer':
      return <Drawer />;
  }
}

function usePlanKeys(): void {
  const { openEditor, openDrawer, disabledReason } = usePlanActions();
  useShortcuts(disabledReason ? {} : { e: openEditor, p: openDrawer });
}

/** The plan bar, and whichever of the form, the drawer and the guides is open. Each loads when first needed. */
export function PlanHost(): ReactNode {
  const source = useSource();
  const panel = useStore(openPanel);
  const [plan, run, notice] = [usePlan(), useRun(), useStore(barNotice)];
  usePlanKeys();
  // A form that was opened for one cluster must not stay open on another.
  useEffect(() => closePanel, []);
  return (
    <>
      {(plan ?? run ?? notice?.source === source) && <PlanBar />}
      {panel && <OpenPanel panel={panel} />}
    </>
  );
}
