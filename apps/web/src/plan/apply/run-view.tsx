import { useEffect, useRef, type ReactNode } from 'react';
import { useOpenScreen, useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Section, Spacer, Stack } from '../../ui/layout.tsx';
import { closePanel } from '../panel-store.ts';
import { removeNodes, usePlan } from '../plan-store.ts';
import { usePlanActions } from '../use-plan-actions.ts';
import { AftermathSection } from './aftermath.tsx';
import styles from './apply.module.css';
import { FollowUpButton } from './follow-up-button.tsx';
import { Results } from './results.tsx';
import { dismissRun, type Run } from './run-store.ts';
import { lookOfRun } from './run-wording.ts';

function hasWritten({ results }: Run): boolean {
  return results.some(({ status }) => status === 'changed' || status === 'unknown');
}

function paceOf({ id, oneAtATime }: Run): string {
  if (id === undefined)
    return 'The API server tries each write without keeping it, so a refusal shows before anything changes.';
  return oneAtATime
    ? 'This plan deletes pods, so it goes one node at a time.'
    : 'Each node is read afresh, then written.';
}

export function RunView({ run }: { readonly run: Run }): ReactNode {
  const { tone, icon, title } = lookOfRun(run);
  const top = useRef<HTMLDivElement>(null);
  // The drawer is still scrolled to wherever the preview was read.
  useEffect(() => void top.current?.scrollIntoView({ block: 'end' }), []);
  return (
    <Stack gap={5}>
      <div ref={top}>
        <Callout tone={tone} icon={icon ?? 'clock'} title={title} role="status">
          {run.end?.outcome === 'applied' ? undefined : (run.end?.message ?? paceOf(run))}
        </Callout>
      </div>
      {!run.end && (
        <progress className={styles.progress} aria-label="Nodes done" value={run.done} max={run.total || 1} />
      )}
      {run.results.length > 0 && (
        <Section level={3} title="Nodes">
          <Results results={run.results} />
        </Section>
      )}
      {run.end && run.id && hasWritten(run) && <AftermathSection id={run.id} />}
    </Stack>
  );
}

export function RunActions({ run }: { readonly run: Run }): ReactNode {
  const source = useSource();
  const openScreen = useOpenScreen();
  const isStillStaged = usePlan() === run.plan;
  const { openGuide } = usePlanActions();
  const { end, id } = run;
  if (!end) {
    return (
      <Button
        key="cancel"
        autoFocus
        disabledReason={run.isCancelling ? 'It is stopping.' : undefined}
        onPress={run.cancel}
      >
        Cancel
      </Button>
    );
  }
  const cordoned = run.results.flatMap((result) =>
    result.status === 'changed' && result.cordoned ? [result.node] : [],
  );
  const refused = new Set(run.results.flatMap(({ node, status }) => (status === 'refused' ? [node] : [])));
  const leaveOutRefused = (): void => {
    removeNodes(source, refused);
    dismissRun(source);
  };
  const showHistory = (): void => {
    closePanel();
    openScreen('history', { edit: id });
  };
  return (
    <>
      {(id !== undefined || end.outcome === 'lost') && (
        <Button variant="ghost" icon="history" onPress={showHistory}>
          Show in History
        </Button>
      )}
      <Spacer />
      {cordoned.length > 0 && (
        <Button icon="node" onPress={() => openGuide({ guide: 'maintenance', nodes: cordoned })}>
          Preview a drain…
        </Button>
      )}
      {isStillStaged && refused.size > 0 && refused.size < run.results.length && (
        <Button onPress={leaveOutRefused}>Leave out the refused nodes</Button>
      )}
      {id && hasWritten(run) && (
        <FollowUpButton follow="undo" entry={id}>
          {end.outcome === 'applied' ? 'Undo…' : 'Roll back…'}
        </FollowUpButton>
      )}
      {id && !isStillStaged && end.outcome !== 'applied' && (
        <FollowUpButton follow="retry" entry={id}>
          Retry the rest…
        </FollowUpButton>
      )}
      <Button variant="primary" autoFocus onPress={isStillStaged ? () => dismissRun(source) : closePanel}>
        {isStillStaged ? 'Preview again' : 'Done'}
      </Button>
    </>
  );
}
