import type { Edit } from '@taintmap/core/plan';
import type { ReactNode } from 'react';
import { useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Stack } from '../../ui/layout.tsx';
import { closePanel, openDrawer, type GuideRequest } from '../panel-store.ts';
import { PreviewOnly } from '../preview-only.tsx';
import { stageEdits } from '../use-plan-actions.ts';
import { GUIDE_NAMES } from './guide-names.ts';
import styles from './guide.module.css';

interface FrameProps {
  readonly guide: GuideRequest['guide'];
  readonly action: string;
  readonly edits: readonly Edit[];
  /** Why there is nothing to stage, shown while `edits` is empty. */
  readonly obstacle: string;
  readonly children: ReactNode;
}

export function GuideFrame({ guide, action, edits, obstacle, children }: FrameProps): ReactNode {
  const source = useSource();
  const stage = (): void => {
    stageEdits(source, edits);
    openDrawer();
  };
  const footer = (
    <>
      <Button onPress={closePanel}>Close</Button>
      <Button variant="primary" disabledReason={edits.length > 0 ? undefined : obstacle} onPress={stage}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog
      title={GUIDE_NAMES.find((name) => name.guide === guide)?.title ?? ''}
      description="taintmap changes only taints and cordons. The other steps are commands for you to run."
      size="drawer"
      onClose={closePanel}
      footer={footer}
    >
      <Stack gap={4}>
        <PreviewOnly />
        {children}
      </Stack>
    </Dialog>
  );
}

export function Steps({ children }: { readonly children: ReactNode }): ReactNode {
  return <ol className={styles.steps}>{children}</ol>;
}

export function Step({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <li>
      <Stack gap={2}>
        <h3>{title}</h3>
        {children}
      </Stack>
    </li>
  );
}
