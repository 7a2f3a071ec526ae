import type { Impact } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { Plan } from '@taintmap/core/plan';
import { useState, type ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Row, Spacer } from '../../ui/layout.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { useApplyBlock } from '../use-apply-block.ts';
import styles from './apply.module.css';
import { startRun } from './start-run.ts';

interface Props {
  readonly plan: Plan;
  /** As it was when Apply was pressed. The server stops if the plan has since come to evict more. */
  readonly impact: Impact;
  readonly onClose: () => void;
}

export function Confirm({ plan, impact: { confirmation, changes }, onClose }: Props): ReactNode {
  const source = useSource();
  const context = useStatus(({ name }) => name);
  const [reason, setReason] = useState('');
  const [typed, setTyped] = useState('');
  const { required, reasons, workloads } = confirmation;
  const untyped = required && typed.trim() !== context ? `Type ${context} to confirm.` : undefined;
  const obstacle = useApplyBlock() ?? untyped;
  return (
    <form
      className={styles.confirm}
      aria-label="Apply the plan"
      onSubmit={(event) => {
        event.preventDefault();
        if (obstacle) return;
        const confirmed = required ? { context: typed.trim(), workloads } : undefined;
        void startRun(source, { plan, reason: reason.trim() || undefined, confirmed });
        onClose();
      }}
    >
      {required && (
        <Callout tone="danger" title="This plan needs confirming">
          <ul>
            {reasons.map(({ code, message }) => (
              <li key={code + message}>{message}</li>
            ))}
          </ul>
        </Callout>
      )}
      <div className={styles.fields}>
        <TextField
          label="Reason"
          autoFocus
          maxLength={2000}
          placeholder="Optional. It is kept in History"
          value={reason}
          onChange={setReason}
        />
        {required && (
          <TextField label={`Type ${context} to confirm`} mono value={typed} onChange={setTyped} />
        )}
      </div>
      <Row>
        <span className="muted">Every node gets a dry run first.</span>
        <Spacer />
        <Button onPress={onClose}>Back</Button>
        <Button type="submit" variant={required ? 'danger' : 'primary'} disabledReason={obstacle}>
          Apply to {counted(changes.total, 'node')}
        </Button>
      </Row>
    </form>
  );
}
