import type { Impact } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { isCoveredBy, type Plan } from '@taintmap/core/plan';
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
  /** It follows the cluster while the form is open. */
  readonly impact: Impact;
  readonly onClose: () => void;
}

export function Confirm({
  plan,
  impact: { confirmation, changes, evictions, preempted },
  onClose,
}: Props): ReactNode {
  const source = useSource();
  const [context, server] = [useStatus(({ name }) => name), useStatus((status) => status.server)];
  const { required, reasons, workloads } = confirmation;
  const shown = { workloads, pods: evictions.pods + preempted.pods };
  const [reason, setReason] = useState('');
  const [typed, setTyped] = useState('');
  const [read, setRead] = useState({ consent: shown, hasGrown: false });
  // A name that was typed for a smaller loss does not confirm this one.
  if (!isCoveredBy(read.consent, shown)) {
    setRead({ consent: shown, hasGrown: true });
    setTyped('');
  }
  const untyped = required && typed.trim() !== context ? `Type ${context} to confirm.` : undefined;
  const obstacle = useApplyBlock() ?? untyped;
  const closing = plan.undoes ? 'Mark as undone' : 'Mark as applied';
  return (
    <form
      className={styles.confirm}
      aria-label="Apply the plan"
      onSubmit={(event) => {
        event.preventDefault();
        if (obstacle) return;
        const confirmed = required ? { context: typed.trim(), ...shown } : undefined;
        void startRun(source, { plan, reason: reason.trim() || undefined, confirmed });
        onClose();
      }}
    >
      {required && (
        <Callout
          tone="danger"
          role="alert"
          title={
            read.hasGrown
              ? 'The cluster has changed: this plan now deletes more'
              : 'This plan needs confirming'
          }
        >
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
          placeholder="Optional. It is shown in the timeline"
          value={reason}
          onChange={setReason}
        />
        {required && (
          <TextField label={`Type ${context} to confirm`} mono value={typed} onChange={setTyped} />
        )}
      </div>
      <Row>
        <Spacer />
        <Button onPress={onClose}>Back</Button>
        <Button type="submit" variant={required ? 'danger' : 'primary'} disabledReason={obstacle}>
          {changes.total === 0 && (plan.undoes ?? plan.retries)
            ? closing
            : `Apply to ${counted(changes.total, 'node')}`}
        </Button>
      </Row>
      <span className={styles.note}>Every node gets a dry run first{server && `, at ${server}`}.</span>
    </form>
  );
}
