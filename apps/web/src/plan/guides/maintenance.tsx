import { useState, type ReactNode } from 'react';
import { NodePicker } from '../editor/node-picker.tsx';
import { useTargets } from '../editor/use-targets.ts';
import { choiceOf, type Where } from '../panel-store.ts';
import { GuideFrame, Step, Steps } from './guide-frame.tsx';
import { useWhatIf } from './use-what-if.ts';
import { Details, DrainCommand, Verdict } from './what-if-view.tsx';

export function MaintenanceGuide({ where }: { readonly where: Where }): ReactNode {
  const [choice, setChoice] = useState(() => choiceOf(where));
  const targets = useTargets(choice);
  const { found } = targets;
  const whatIf = useWhatIf('drain', found?.nodes);
  return (
    <GuideFrame
      guide="maintenance"
      action="Stage the cordon"
      edits={found ? [{ nodes: found.nodes, chosenBy: found.chosenBy, changes: [{ type: 'cordon' }] }] : []}
      obstacle="Choose at least one node."
    >
      <NodePicker choice={choice} targets={targets} autoFocus onChange={setChoice} />
      <Steps>
        <Step title="Cordon the nodes">
          <p className="muted">
            Cordon them all first, so that a drained pod does not land on the next one to go.
          </p>
        </Step>
        <Step title="Drain them">
          <p className="muted">
            A drain waits for disruption budgets. A NoExecute taint ignores them, so it is no way to do
            maintenance.
          </p>
          {found && <Verdict {...whatIf} />}
          <DrainCommand {...whatIf} />
        </Step>
        <Step title="Uncordon them when the work is done">
          <p className="muted">
            Undo the cordon in the Timeline. That leaves alone any node that was cordoned before.
          </p>
        </Step>
      </Steps>
      <Details {...whatIf} />
    </GuideFrame>
  );
}
