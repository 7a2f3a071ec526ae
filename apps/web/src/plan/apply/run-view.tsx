import { useEffect, useRef, type ReactNode } from 'react';
import { useOpenScreen, useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Section, Spacer, Stack } from '../../ui/layout.tsx';
import { closePanel } from '../panel-store.ts';
import { removeNodes, usePlan } from '../plan-store.ts';
import { usePlanActions } from '../use-plan-actions.ts';
import { SinceEditSection } from './since-edit.tsx';
import styles from './apply.module.css';
import { FollowUpButton } from './follow-up-button.tsx';
import { Results } from './results.tsx';
import { dismissRun, type Run } from './run-store.ts';
import { lookOfRun } from './run-wording.ts';
import { useEntry } from './use-entry.ts';

function hasWritten({ results }: Run): boolean {
  return results.some(({ status }) => status === 'changed' || status === 'unknown');
}

function paceOf({ id, oneAtATime, isCutOff }: Run): string {
  if (isCutOff) return 'The writes under way finish first.';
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
  // The focus comes too, and not to a button, which a second Enter would press.
  useEffect(() => {
    top.current?.scrollIntoView({ block: 'end' });
    top.current?.focus({ preventScroll: true });
  }, []);
  return (
    <Stack gap={5}>
      <div ref={top} tabIndex={-1} className={styles.headline}>
        <Callout tone={tone} icon={icon ?? 'clock'} title={title} role="status">
          {run.end?.outcome === 'applied' ? undefined : (run.end?.message ?? paceOf(run))}
        </Callout>
      </div>
      {!run.end && (
        // Far from the footer, where Apply was just pressed and other buttons are about to appear.
        <div className={styles.progress}>
          <progress aria-label="Nodes done" value={run.done} max={run.total || 1} />
          <Button disabledReason={run.isCancelling ? 'It is stopping.' : undefined} onPress={run.cancel}>
            Cancel
          </Button>
        </div>
      )}
      {run.results.length > 0 && (
        <Section level={3} title="Nodes">
          <Results results={run.results} />
        </Section>
      )}
      {run.end && run.end.outcome !== 'lost' && run.id && hasWritten(run) && <SinceEditSection id={run.id} />}
    </Stack>
  );
}

export function RunActions({ run }: { readonly run: Run }): ReactNode {
  const source = useSource();
  const openScreen = useOpenScreen();
  const isStillStaged = usePlan() === run.plan;
  const { openGuide } = usePlanActions();
  const { end, id } = run;
  const cordoned = useEntry(end?.outcome === 'lost' ? undefined : end && id).data?.cordoned ?? [];
  if (!end) return <span className={styles.note}>Closing this drawer does not stop it.</span>;
  const refused = new Set(run.results.flatMap(({ node, status }) => (status === 'refused' ? [node] : [])));
  const leaveOutRefused = (): void => {
    removeNodes(source, refused);
    dismissRun(source);
  };
  const showHistory = (): void => {
    closePanel();
    openScreen('timeline', { view: 'edits', edit: id });
  };
  return (
    <>
      {(id !== undefined || end.outcome === 'lost') && (
        <Button variant="ghost" icon="history" onPress={showHistory}>
          Show in the timeline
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
      {id && hasWritten(run) && end.outcome !== 'lost' && (
        <FollowUpButton follow="undo" entry={id}>
          {end.outcome === 'applied' ? 'Undo…' : 'Roll back…'}
        </FollowUpButton>
      )}
      {id && !isStillStaged && end.outcome !== 'applied' && (
        <FollowUpButton follow="retry" entry={id}>
          Retry the rest…
        </FollowUpButton>
      )}
      <Button variant="primary" onPress={isStillStaged ? () => dismissRun(source) : closePanel}>
        {isStillStaged ? 'Preview again' : 'Done'}
      </Button>
    </>
  );
}
