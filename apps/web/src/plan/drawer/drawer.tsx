import type { Impact } from '@taintmap/api';
import type { Plan } from '@taintmap/core/plan';
import { impactBlocks, impactDoc, isCutShort, notes as noteBlocks, toMarkdown } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { useIsLimited, useStatus } from '../../api/status.ts';
import { Blocks } from '../../document/blocks.tsx';
import { MakeItLast } from '../../screens/taints/make-it-last.tsx';
import { useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Callout } from '../../ui/callout.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Spacer, Stack } from '../../ui/layout.tsx';
import { EmptyState, ErrorCallout, Loading } from '../../ui/states.tsx';
import { Confirm } from '../apply/confirm.tsx';
import { useRun } from '../apply/run-store.ts';
import { RunActions, RunView } from '../apply/run-view.tsx';
import { closePanel } from '../panel-store.ts';
import { useStaged } from '../plan-store.ts';
import { PreviewOnly } from '../preview-only.tsx';
import type { Staged } from '../staged.ts';
import { useApplyBlock } from '../use-apply-block.ts';
import { FIRST_LIMIT, useCure, useImpact } from '../use-impact.ts';
import { discardPlan, usePlanActions } from '../use-plan-actions.ts';
import { EditList } from './edit-list.tsx';
import { Figures, ImpactView } from './impact-view.tsx';

const LONGEST_LIMIT = 5000;

interface ReviewProps {
  readonly staged: Staged;
  readonly impact: Impact | undefined;
  readonly error: unknown;
  readonly onMore: (() => void) | undefined;
}

function Review({ staged: { plan, notes, isUnsaved }, impact, error, onMore }: ReviewProps): ReactNode {
  const cure = useCure(plan, impact);
  const isLimited = useIsLimited();
  return (
    <Stack gap={4}>
      <PreviewOnly />
      {isUnsaved && (
        <Callout tone="warning">The browser would not store this plan, so a reload will lose it.</Callout>
      )}
      {plan.undoes ? (
        <Callout icon="undo" title="This plan undoes an earlier edit">
          It reverses only that edit and keeps what others did since. {notes.join(' ')}
        </Callout>
      ) : (
        <Blocks blocks={noteBlocks('Left as it is', notes)} />
      )}
      <Figures impact={impact} />
      <EditList plan={plan} impact={impact} />
      {Boolean(error) && <ErrorCallout error={error} />}
      {impact ? (
        <ImpactView impact={impact} cure={cure} />
      ) : (
        !error && <Loading label="Working out the impact" />
      )}
      {impact && isCutShort(impactBlocks(impact)) && onMore && (
        <div>
          <Button onPress={onMore}>List more in each part</Button>
        </div>
      )}
      {impact && !isLimited && <MakeItLast />}
    </Stack>
  );
}

interface ActionsProps {
  readonly plan: Plan;
  readonly impact: Impact | undefined;
  readonly isCurrent: boolean;
}

function ReviewActions({ plan, impact, isCurrent }: ActionsProps): ReactNode {
  const source = useSource();
  const context = useStatus(({ name }) => name);
  const block = useApplyBlock();
  const isLimited = useIsLimited();
  const cure = useCure(plan, impact);
  const [confirming, setConfirming] = useState<Plan>();
  if (confirming === plan && impact && isCurrent)
    return <Confirm plan={plan} impact={impact} onClose={() => setConfirming(undefined)} />;
  const unready = impact?.settled && isCurrent ? undefined : 'The preview of this plan is not complete yet.';
  const idle = impact?.changes.total === 0 ? 'This plan changes nothing.' : undefined;
  const discard = (): void => {
    discardPlan(source);
    closePanel();
  };
  return (
    <>
      <Button variant="ghost" icon="trash" onPress={discard}>
        Discard
      </Button>
      <Spacer />
      <CopyButton
        label={isLimited ? 'Copy as a request' : 'Copy as Markdown'}
        disabledReason={unready}
        text={() => (impact ? toMarkdown(impactDoc(impact, plan, context, cure)) : '')}
      />
      <CopyButton
        label="Copy as kubectl"
        icon="terminal"
        disabledReason={unready ?? idle}
        text={impact?.commands.join('\n') ?? ''}
      />
      <Button
        variant="primary"
        disabledReason={block ?? unready ?? ((plan.undoes ?? plan.retries) ? undefined : idle)}
        onPress={() => setConfirming(plan)}
      >
        Apply…
      </Button>
    </>
  );
}

function NoPlan(): ReactNode {
  const { openEditor, disabledReason } = usePlanActions();
  const edit = (
    <Button
      variant="primary"
      icon="edit"
      autoFocus
      disabledReason={disabledReason}
      onPress={() => openEditor()}
    >
      Edit taints
    </Button>
  );
  return (
    <EmptyState icon="edit" title="No edit is staged" actions={edit}>
      Stage an edit from a chip, a column or a fix, and see here what it would do before you apply it.
    </EmptyState>
  );
}

export default function Drawer(): ReactNode {
  const context = useStatus(({ name }) => name);
  const [staged, run] = [useStaged(), useRun()];
  const [limit, setLimit] = useState(FIRST_LIMIT);
  const { data, error, isPlaceholderData } = useImpact(run ? undefined : staged?.plan, limit);
  // An answer about an earlier plan must never stand beside this one's Apply.
  const impact = isPlaceholderData ? undefined : data;
  const onMore = limit < LONGEST_LIMIT ? () => setLimit(limit * 10) : undefined;
  const review = staged ? (
    <Review staged={staged} impact={impact} error={error} onMore={onMore} />
  ) : (
    <NoPlan />
  );
  const actions = staged && <ReviewActions plan={staged.plan} impact={impact} isCurrent={!error} />;
  return (
    <Dialog
      title={`Plan for ${context}`}
      size="drawer"
      onClose={closePanel}
      footer={run ? <RunActions run={run} /> : actions}
    >
      {run ? <RunView run={run} /> : review}
    </Dialog>
  );
}
