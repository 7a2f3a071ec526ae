import type { Fix } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { usePlanActions } from '../../plan/use-plan-actions.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Stack } from '../../ui/layout.tsx';
import styles from './explanation.module.css';
import { NodeNames } from './node-names.tsx';

function StageButton({ fix: { nodeEdits, yaml } }: { readonly fix: Fix }): ReactNode {
  const { stage, disabledReason } = usePlanActions();
  const stageAll = ({ target }: { readonly target: Element }): void => {
    for (const edit of nodeEdits) stage(edit);
    // Once staged, the fix leaves the list with this button, and the news is in the first sentence.
    const pane = target.closest('article');
    pane?.focus();
    pane?.scrollTo({ top: 0 });
  };
  return (
    <Button size="small" icon="edit" disabledReason={disabledReason} onPress={stageAll}>
      {yaml === undefined ? 'Stage this edit' : 'Stage the node’s part'}
    </Button>
  );
}

function FixItem({ fix, isBest }: { readonly fix: Fix; readonly isBest: boolean }): ReactNode {
  const { summary, nodesGained, recreate, costs, notes, yaml, commands, nodeEdits } = fix;
  return (
    <li className={styles.fix}>
      <div className={styles.heading}>
        <h4>{summary}</h4>
        {recreate && <Badge icon="refresh">Needs a new pod</Badge>}
        {nodeEdits.length > 0 && <StageButton fix={fix} />}
      </div>
      <p className={styles.point} data-tone="success">
        <Icon name="plus" />
        <span>
          Gains {counted(nodesGained.count, 'node')}: <NodeNames nodes={nodesGained} />
        </span>
      </p>
      {costs.map((cost) => (
        <p key={cost} className={styles.point} data-tone="warning">
          <Icon name="alert" />
          <span>{cost}</span>
        </p>
      ))}
      <details open={isBest && yaml !== undefined}>
        <summary>{yaml === undefined ? 'As a command' : 'As YAML and as a command'}</summary>
        <Stack gap={2}>
          {notes.length > 0 && <p>{notes.join(' ')}</p>}
          {yaml !== undefined && <CodeBlock label="YAML" code={yaml} />}
          <CodeBlock label="kubectl command" code={commands.join('\n')} />
        </Stack>
      </details>
    </li>
  );
}

export function FixList({
  label,
  fixes,
}: {
  readonly label: string;
  readonly fixes: readonly Fix[];
}): ReactNode {
  return (
    <ol className={styles.groups} aria-label={label}>
      {fixes.map((fix, index) => (
        <FixItem key={fix.summary} fix={fix} isBest={index === 0 && !fix.lastResort} />
      ))}
    </ol>
  );
}
