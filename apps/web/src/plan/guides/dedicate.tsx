import { counted, keyProblem, refKey, valueProblem, type ObjectRef } from '@taintmap/core';
import { notes, SIMULATION } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import type { Answer } from '../../api/request.ts';
import { useQuestion } from '../../api/use-question.ts';
import { Blocks } from '../../document/blocks.tsx';
import { Callout } from '../../ui/callout.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { ComboBox } from '../../ui/combo-box.tsx';
import { Answered } from '../../ui/states.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { ChangeView } from '../change-view.tsx';
import { NodePicker } from '../editor/node-picker.tsx';
import { useTargets } from '../editor/use-targets.ts';
import { choiceOf, type Where } from '../panel-store.ts';
import { GuideFrame, Step, Steps } from './guide-frame.tsx';
import styles from './guide.module.css';

const ROUTE = 'POST /sources/:source/guides/dedicate';
const NO_WORKLOAD: ObjectRef = { kind: '', namespace: '', name: '' };

function DedicationSteps({ answer }: { readonly answer: Answer<typeof ROUTE> }): ReactNode {
  const { labelCommand, patchCommand, edit, replicas, obstacle, cautions } = answer;
  const fits = replicas.placed === replicas.wanted;
  return (
    <>
      <Callout
        tone={fits ? 'success' : 'danger'}
        role="status"
        title={`${fits ? 'The rollout would complete' : 'The rollout would stop'}, with ${replicas.placed} of ${counted(replicas.wanted, 'replica')} ready`}
      >
        {!fits && `${obstacle ?? ''} Mend that, or choose other nodes, before you patch the workload. `}
        {SIMULATION}
      </Callout>
      <Blocks blocks={notes('Before you start', cautions)} />
      <Steps>
        <Step title="Label the nodes">
          {labelCommand ? (
            <CodeBlock label="label command" code={labelCommand} />
          ) : (
            <p className="muted">They have the label.</p>
          )}
        </Step>
        <Step title="Give the workload the toleration and the selector">
          <p className="muted">
            The toleration lets it in, and the selector keeps it there. This rolls its pods. If Helm or Git
            manages it, make the same change there.
          </p>
          {patchCommand ? (
            <CodeBlock label="patch command" code={patchCommand} />
          ) : (
            <p className="muted">It has both.</p>
          )}
        </Step>
        <Step title="Taint the nodes, to keep the rest out">
          {edit.changes.map((change, index) => (
            <ChangeView key={index} change={change} preview={undefined} />
          ))}
        </Step>
      </Steps>
    </>
  );
}

export function DedicateGuide({ where }: { readonly where: Where }): ReactNode {
  const [choice, setChoice] = useState(() => choiceOf(where));
  const [text, setText] = useState('');
  const [key, setKey] = useState('dedicated');
  const [typedValue, setValue] = useState<string>();
  const targets = useTargets(choice);
  const workloads =
    useQuestion('POST /sources/:source/guides/workloads', { text }, { plan: null }).data?.items ?? [];
  const workload = workloads.find((each) => refKey(each) === text);
  const value = typedValue ?? workload?.name ?? '';
  const [badKey, badValue] = [keyProblem(key), valueProblem(value)];
  const nodes = targets.found?.nodes.map(({ name }) => name) ?? [];
  const enabled = nodes.length > 0 && workload !== undefined && !badKey && !badValue;
  const query = useQuestion(ROUTE, { nodes, workload: workload ?? NO_WORKLOAD, key, value }, { enabled });
  const edit = enabled && !query.isPlaceholderData && !query.error ? query.data?.edit : undefined;
  return (
    <GuideFrame
      guide="dedicate"
      action="Stage the taint"
      edits={edit ? [{ ...edit, chosenBy: targets.found?.chosenBy }] : []}
      obstacle="Choose the nodes and the workload."
    >
      <NodePicker choice={choice} targets={targets} autoFocus onChange={setChoice} />
      <div className={styles.fields}>
        <ComboBox
          label="Workload"
          mono
          placeholder="Find by name"
          options={workloads.map((each) => ({ value: refKey(each) }))}
          value={text}
          onChange={setText}
        />
        <TextField label="Key" mono value={key} error={badKey && `The key ${badKey}.`} onChange={setKey} />
        <TextField
          label="Value"
          mono
          value={value}
          error={badValue && `The value ${badValue}.`}
          onChange={setValue}
        />
      </div>
      {enabled && <Answered query={query}>{(answer) => <DedicationSteps answer={answer} />}</Answered>}
    </GuideFrame>
  );
}
