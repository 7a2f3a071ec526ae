import { toMarkdown, whatIfDoc } from '@taintmap/core/reports';
import type { WhatIfReport } from '@taintmap/core/schemas';
import { useState, type ReactNode } from 'react';
import { useStatus } from '../../api/status.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import { NodePicker } from '../editor/node-picker.tsx';
import { useTargets } from '../editor/use-targets.ts';
import { choiceOf, closePanel, type Where } from '../panel-store.ts';
import { useWhatIf } from './use-what-if.ts';
import { Details, Verdict } from './what-if-view.tsx';

const ACTIONS = [
  { value: 'lose', label: 'They are lost' },
  { value: 'drain', label: 'They are drained' },
] as const;

export function WhatIfPanel({ where }: { readonly where: Where }): ReactNode {
  const cluster = useStatus(({ name }) => name);
  const [choice, setChoice] = useState(() => choiceOf(where));
  const [action, setAction] = useState<WhatIfReport['action']>('lose');
  const targets = useTargets(choice);
  const whatIf = useWhatIf(action, targets.found?.nodes);
  const report = whatIf.query.data;
  const footer = (
    <>
      <CopyButton
        label="Copy as Markdown"
        disabledReason={report ? undefined : 'There is no answer yet.'}
        text={() => (report ? toMarkdown(whatIfDoc(report, cluster, whatIf.cure)) : '')}
      />
      <Button onPress={closePanel}>Close</Button>
    </>
  );
  return (
    <Dialog
      title="What if"
      description="A simulation. Nothing is staged or written."
      size="drawer"
      onClose={closePanel}
      footer={footer}
    >
      <Stack gap={4}>
        <NodePicker choice={choice} targets={targets} autoFocus onChange={setChoice} />
        <div>
          <Segmented
            label="What happens to the nodes"
            options={ACTIONS}
            value={action}
            onChange={setAction}
          />
        </div>
        {targets.found && <Verdict {...whatIf} />}
        <Details {...whatIf} />
      </Stack>
    </Dialog>
  );
}
