import { counted } from '@taintmap/core';
import type { Plan } from '@taintmap/core/plan';
import { useEffect, type ReactNode } from 'react';
import { problemOf } from '../api/api-error.ts';
import { useSource } from '../state/location.ts';
import { useStore } from '../state/store.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Icon, Spinner } from '../ui/icon.tsx';
import { Spacer } from '../ui/layout.tsx';
import type { Tone } from '../ui/tone.ts';
import { SinceEditBadges } from './apply/since-edit.tsx';
import { dismissRun, useRun, type Run } from './apply/run-store.ts';
import { lookOfRun } from './apply/run-wording.ts';
import { resumeRun } from './apply/start-run.ts';
import { ImpactBadges } from './impact-badges.tsx';
import { barNotice, openDrawer, type BarNotice } from './panel-store.ts';
import styles from './plan-bar.module.css';
import { setStaged, usePlan } from './plan-store.ts';
import { useImpact } from './use-impact.ts';
import { discardPlan, usePlanActions } from './use-plan-actions.ts';

function Line({ tone, children }: { readonly tone: Tone; readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.line} data-tone={tone}>
      {children}
    </div>
  );
}

function NoticeLine({ notice }: { readonly notice: BarNotice }): ReactNode {
  const source = useSource();
  const dismiss = (): void => barNotice.set(undefined);
  return (
    <Line tone={notice.type === 'failed' ? 'danger' : 'neutral'}>
      <Icon name={notice.type === 'failed' ? 'error' : 'trash'} />
      {notice.type === 'failed' ? (
        <span role="alert">
          <strong>Nothing was staged.</strong> {notice.problem.message} {notice.problem.next}
        </span>
      ) : (
        <span role="status">The plan was discarded.</span>
      )}
      <Spacer />
      {notice.type === 'discarded' && (
        <Button
          icon="undo"
          onPress={() => {
            setStaged(source, notice.staged);
            dismiss();
          }}
        >
          Restore plan
        </Button>
      )}
      <IconButton icon="close" label="Dismiss" onPress={dismiss} />
    </Line>
  );
}

function RunLine({ run }: { readonly run: Run }): ReactNode {
  const source = useSource();
  const { tone, icon, title } = lookOfRun(run);
  return (
    <Line tone={tone}>
      {icon ? <Icon name={icon} /> : <Spinner />}
      <strong role="status">{title}</strong>
      {run.end && run.id && <SinceEditBadges id={run.id} />}
      <Spacer />
      <Button onPress={openDrawer}>Details</Button>
      {run.end && <IconButton icon="close" label="Dismiss" onPress={() => dismissRun(source)} />}
    </Line>
  );
}

function nameOf({ undoes, retries, edits }: Plan): string {
  if (undoes) return 'Undo';
  return retries ? 'Retry' : counted(edits.length, 'edit');
}

function StagedLine({ plan }: { readonly plan: Plan }): ReactNode {
  const source = useSource();
  const { openEditor } = usePlanActions();
  const { data, error, isPlaceholderData } = useImpact(plan);
  const impact = isPlaceholderData ? undefined : data;
  return (
    <Line tone="accent">
      <Icon name={plan.undoes ? 'undo' : 'edit'} />
      <span className={styles.summary} role="status">
        <strong>{nameOf(plan)} staged</strong>
        {impact && <ImpactBadges impact={impact} />}
        {error && (
          <Badge tone="danger" icon="error" title={problemOf(error).message}>
            No preview
          </Badge>
        )}
        {!impact && !error && <Spinner />}
      </span>
      <span className={styles.hint}>Screens show the cluster as it would be. Nothing is applied yet.</span>
      <Button variant="ghost" onPress={() => discardPlan(source)}>
        Discard
      </Button>
      <Button icon="plus" onPress={() => openEditor()}>
        Add edit
      </Button>
      <Button variant="primary" onPress={openDrawer}>
        Review plan
      </Button>
    </Line>
  );
}

export default function PlanBar(): ReactNode {
  const source = useSource();
  const [plan, run, notice] = [usePlan(), useRun(), useStore(barNotice)];
  // A plan stays staged until its Apply has ended, so the bar is there after a reload.
  useEffect(() => resumeRun(source), [source]);
  return (
    <section className={styles.bar} aria-label="Plan">
      {notice?.source === source && <NoticeLine notice={notice} />}
      {run && <RunLine run={run} />}
      {plan && plan !== run?.plan && <StagedLine plan={plan} />}
    </section>
  );
}
