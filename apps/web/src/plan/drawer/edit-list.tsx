import type { Impact } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { formatChange, type Plan } from '@taintmap/core/plan';
import { describeNodes } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { useSource } from '../../state/location.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Section } from '../../ui/layout.tsx';
import { ChangeView } from '../change-view.tsx';
import { removeEdit } from '../plan-store.ts';
import { usePlanActions } from '../use-plan-actions.ts';
import styles from './drawer.module.css';

const FIRST = 20;

export function EditList({
  plan,
  impact,
}: {
  readonly plan: Plan;
  readonly impact: Impact | undefined;
}): ReactNode {
  const source = useSource();
  const { openEditor } = usePlanActions();
  const [most, setMost] = useState(FIRST);
  const add = (
    <Button size="small" icon="plus" onPress={() => openEditor()}>
      Add edit
    </Button>
  );
  return (
    <Section level={3} title="Edits" actions={add}>
      <ol className={styles.list} aria-label="Edits">
        {plan.edits.slice(0, most).map((edit, at) => (
          <li key={at}>
            <div className={styles.grow}>
              <p>On {describeNodes(edit)}</p>
              {edit.changes.map((change, index) => (
                <ChangeView key={index} change={change} preview={impact?.edits[at]?.changes[index]} />
              ))}
            </div>
            <IconButton
              icon="trash"
              size="small"
              label={`Drop the edit ${edit.changes.map(formatChange).join(' ')}`}
              onPress={() => removeEdit(source, edit)}
            />
          </li>
        ))}
      </ol>
      {plan.edits.length > most && (
        <div>
          <Button size="small" onPress={() => setMost(most * 10)}>
            Show {counted(plan.edits.length - most, 'more edit')}
          </Button>
        </div>
      )}
    </Section>
  );
}
