import { counted, formatToleration, listed, refKey } from '@taintmap/core';
import { describeNodes, leftOut } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/request.ts';
import { useQuestion } from '../../api/use-question.ts';
import { ObjectName } from '../../document/text.tsx';
import { Callout } from '../../ui/callout.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Answered } from '../../ui/states.tsx';
import { ChangeView } from '../change-view.tsx';
import { GuideFrame, Step, Steps } from './guide-frame.tsx';

const ROUTE = 'POST /sources/:source/guides/control-plane';

function Tolerations({ workloads }: Pick<Answer<typeof ROUTE>, 'workloads'>): ReactNode {
  if (workloads.total === 0)
    return <Callout tone="success">No workload tolerates only the old taint.</Callout>;
  const commands = workloads.items.flatMap(({ command }) => command ?? []);
  return (
    <>
      <Callout
        tone="warning"
        title={`Only the old taint is tolerated by ${counted(workloads.total, 'workload')}`}
      >
        The new taint would keep these off the control plane. This list empties as you patch them.
      </Callout>
      <ul>
        {workloads.items.map(({ workload, tolerations, command, cautions }) => (
          <li key={refKey(workload)}>
            <ObjectName object={workload} />
            {!command && (
              <span className="muted">: add {listed(tolerations.map(formatToleration))} to its manifest</span>
            )}
            {cautions.length > 0 && <p className="muted">{cautions.join(' ')}</p>}
          </li>
        ))}
      </ul>
      {leftOut({ ...workloads, noun: 'workload' })}
      {commands.length > 0 && <CodeBlock label="patch commands" code={commands.join('\n')} />}
    </>
  );
}

export function ControlPlaneGuide(): ReactNode {
  const query = useQuestion(ROUTE, {});
  return (
    <GuideFrame
      guide="control-plane"
      action={query.data?.workloads.total ? 'Stage the move anyway' : 'Stage the move'}
      edits={query.isPlaceholderData ? [] : (query.data?.edits ?? [])}
      obstacle="No node has the master taint."
    >
      <Answered query={query}>
        {({ workloads, edits, leftUntainted }) => (
          <Steps>
            <Step title="Add the new toleration first">
              <Tolerations workloads={workloads} />
            </Step>
            <Step title="Swap the taint">
              {edits.length === 0 && <Callout tone="success">No node has the master taint.</Callout>}
              {edits.map((edit, at) => (
                <Stack key={at} gap={1}>
                  <p>On {describeNodes(edit)}</p>
                  {edit.changes.map((change, index) => (
                    <ChangeView key={index} change={change} preview={undefined} />
                  ))}
                </Stack>
              ))}
              <p className="muted">
                Only a node that has the old taint gets the new one.
                {leftUntainted.length > 0 && ` So these stay untainted: ${listed(leftUntainted)}.`}
              </p>
            </Step>
          </Steps>
        )}
      </Answered>
    </GuideFrame>
  );
}
