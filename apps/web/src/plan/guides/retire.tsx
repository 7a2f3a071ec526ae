import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Answered } from '../../ui/states.tsx';
import { PoolSelect } from '../editor/node-picker.tsx';
import type { Where } from '../panel-store.ts';
import { GuideFrame, Step, Steps } from './guide-frame.tsx';
import { useWhatIf } from './use-what-if.ts';
import { Details, DrainCommand, Verdict } from './what-if-view.tsx';

function Advice({
  label,
  text,
  command,
}: {
  readonly label: string;
  readonly text: string;
  readonly command?: string;
}): ReactNode {
  return (
    <>
      <p className="muted">{text}</p>
      {command && <CodeBlock label={label} code={command} />}
    </>
  );
}

export function RetireGuide({ where: { choice } }: { readonly where: Where }): ReactNode {
  const [pool, setPool] = useState(choice?.by === 'pool' ? choice.pool : '');
  const query = useQuestion(
    'POST /sources/:source/guides/retire',
    { pool },
    { plan: null, enabled: pool !== '', keepPrevious: false },
  );
  const edits = query.data?.edit.nodes.length ? [query.data.edit] : [];
  const whatIf = useWhatIf('drain', edits[0]?.nodes, pool);
  return (
    <GuideFrame
      guide="retire"
      action="Stage the cordon"
      edits={edits}
      obstacle="Choose a pool that has nodes."
    >
      <PoolSelect value={pool} onChange={setPool} />
      {pool && (
        <Answered query={query}>
          {({ stop, remove }) => (
            <Steps>
              <Step title="See that its pods have somewhere to go">
                {edits.length > 0 ? <Verdict {...whatIf} /> : <p>It has no nodes.</p>}
              </Step>
              <Step title="Stop it from growing">
                <Advice label="limit command" {...stop} />
              </Step>
              <Step title="Cordon its nodes">
                <p className="muted">Cordon them all first, so that no pod has to move twice.</p>
              </Step>
              <Step title="Drain them">
                <DrainCommand {...whatIf} />
              </Step>
              <Step title="Delete the pool">
                <Advice label="delete command" {...remove} />
              </Step>
            </Steps>
          )}
        </Answered>
      )}
      <Details {...whatIf} retiring={query.data?.pool} />
    </GuideFrame>
  );
}
