import { counted, formatTaint, type Taint } from '@taintmap/core';
import { isCommandLine } from '@taintmap/core/plan';
import { useEffect, useId, useState, type ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { Select } from '../../ui/select.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { choiceOf, closePanel, type EditorRequest } from '../panel-store.ts';
import { PreviewOnly } from '../preview-only.tsx';
import { stageEdits } from '../use-plan-actions.ts';
import { fieldsOf, firstDraft, readDraft, type Action, type Draft } from './draft.ts';
import { EditPreview } from './edit-preview.tsx';
import styles from './editor.module.css';
import { NodePicker, TargetSummary } from './node-picker.tsx';
import { TaintFields } from './taint-fields.tsx';
import { useEdit } from './use-edit.ts';
import type { Targets } from './use-targets.ts';

const ACTIONS: readonly { readonly value: Action; readonly label: string }[] = [
  { value: 'add', label: 'Add' },
  { value: 'change', label: 'Change' },
  { value: 'remove', label: 'Remove' },
  { value: 'cordon', label: 'Cordon' },
  { value: 'uncordon', label: 'Uncordon' },
  { value: 'paste', label: 'Paste kubectl' },
];

const EXPLANATIONS: Partial<Record<Action, string>> = {
  cordon: 'New pods are kept out, and running pods stay. DaemonSet pods are still made.',
  uncordon: 'The scheduler may place pods on these nodes again.',
};

interface ExistingProps {
  readonly draft: Draft;
  readonly targets: Targets;
  readonly onChange: (taint: Taint) => void;
}

function ExistingTaint({
  draft: { action, existing },
  targets: { found },
  onChange,
}: ExistingProps): ReactNode {
  const carried = found?.taints ?? [];
  return (
    <Select
      label={`Taint to ${action}`}
      placeholder={found && carried.length === 0 ? 'These nodes have no taints' : 'Choose a taint'}
      options={carried.map(({ taint, nodes }) => ({
        value: formatTaint(taint),
        detail: `On ${counted(nodes, 'node')}`,
      }))}
      value={existing && formatTaint(existing)}
      onChange={(text) => {
        const chosen = carried.find(({ taint }) => formatTaint(taint) === text);
        if (chosen) onChange(chosen.taint);
      }}
    />
  );
}

export default function Editor({ request }: { readonly request: EditorRequest }): ReactNode {
  const source = useSource();
  const formId = useId();
  const [draft, setDraft] = useState(() => firstDraft(request));
  const [choice, setChoice] = useState(() => choiceOf(request));
  // Enter may come before the nodes have been looked up.
  const [isSubmitted, setSubmitted] = useState(false);
  const reading = readDraft(
    draft,
    useStatus(({ name }) => name),
  );
  const { targets, edit, obstacle } = useEdit(draft, reading, choice);
  const hasNodes = request.nodes !== undefined || request.choice !== undefined;
  const { action } = draft;
  if (isSubmitted && obstacle) setSubmitted(false);
  useEffect(() => {
    if (!isSubmitted || !edit) return;
    closePanel();
    stageEdits(source, [edit]);
  }, [isSubmitted, edit, source]);
  const footer = (
    <>
      <span className={styles.obstacle}>{obstacle}</span>
      <Button onPress={closePanel}>Cancel</Button>
      <Button variant="primary" type="submit" form={formId} disabledReason={obstacle}>
        Stage edit
      </Button>
    </>
  );
  return (
    <Dialog
      title="Edit taints"
      description="The edit joins the plan. Nothing changes until you apply it."
      size="wide"
      onClose={closePanel}
      footer={footer}
    >
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          setSubmitted(true);
        }}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData('text');
          if (action === 'paste' || !isCommandLine(pasted)) return;
          event.preventDefault();
          setDraft({ ...draft, action: 'paste', pasted });
        }}
      >
        <Stack gap={4}>
          <PreviewOnly />
          <div>
            <Segmented
              label="Action"
              options={ACTIONS}
              value={action}
              onChange={(next) => setDraft({ ...draft, action: next })}
            />
          </div>
          {action === 'paste' && (
            <TextField
              label="kubectl syntax"
              mono
              autoFocus
              rows={2}
              placeholder="kubectl taint nodes -l pool=gpu dedicated=ml:NoSchedule old-key-"
              description="A whole taint, cordon or uncordon command, or taints alone. End one with a minus to remove it."
              value={draft.pasted}
              error={reading.errors.pasted}
              onChange={(pasted) => setDraft({ ...draft, pasted })}
              onKeyDown={(event) => {
                if (event.key !== 'Enter' || event.shiftKey) return event.continuePropagation();
                event.preventDefault();
                setSubmitted(true);
              }}
            />
          )}
          {action === 'paste' && isCommandLine(draft.pasted) ? (
            reading.nodes && <TargetSummary targets={targets} />
          ) : (
            <NodePicker
              choice={choice}
              targets={targets}
              autoFocus={!hasNodes && action === 'add' && draft.key === ''}
              onChange={setChoice}
            />
          )}
          {(action === 'change' || action === 'remove') && (
            <ExistingTaint
              draft={draft}
              targets={targets}
              onChange={(existing) => setDraft({ ...draft, existing, ...fieldsOf(existing) })}
            />
          )}
          {(action === 'add' || (action === 'change' && draft.existing)) && (
            <TaintFields draft={draft} errors={reading.errors} autoFocus={hasNodes} onChange={setDraft} />
          )}
          {EXPLANATIONS[action] && <p className="muted">{EXPLANATIONS[action]}</p>}
          {edit && <EditPreview edit={edit} />}
        </Stack>
      </form>
    </Dialog>
  );
}
