import { diffDoc, diffVerdict, toMarkdown } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { problemOf } from '../api/api-error.ts';
import { useStatus } from '../api/status.ts';
import { useQuestion } from '../api/use-question.ts';
import { Blocks } from '../document/blocks.tsx';
import { usePlan } from '../plan/plan-store.ts';
import { useOpenScreen, useSearchParams, useSource } from '../state/location.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Stack } from '../ui/layout.tsx';
import { Switch } from '../ui/toggles.tsx';
import { useSourceName } from './use-compared.ts';

/** The verdict above the matrix, and the whole report behind a button. */
export default function Comparison({ compare }: { readonly compare: string }): ReactNode {
  const [[params, setParams], source, openScreen] = [useSearchParams(), useSource(), useOpenScreen()];
  const [old, next = compare] = [useStatus(({ name }) => name), useSourceName(compare)];
  const hasPlan = usePlan() !== undefined;
  const [isOpen, setOpen] = useState(false);
  const options = { plan: null, keepPrevious: false };
  const { data: report, error } = useQuestion('POST /sources/:source/diff', { compare }, options);
  const stop = (
    <IconButton
      icon="close"
      size="small"
      label="Stop comparing"
      onPress={() => setParams({ compare: '', changed: '' }, { push: true })}
    />
  );
  if (error) {
    return (
      <Callout banner tone="danger" role="alert" title={`Could not compare with ${next}.`} actions={stop}>
        {problemOf(error).message} {problemOf(error).next}
      </Callout>
    );
  }
  if (!report)
    return <Callout banner role="status" icon="clock" title={`Comparing with ${next}…`} actions={stop} />;

  const { title, look, summary } = diffVerdict(report);
  const doc = diffDoc(report, old, next);
  const actions = (
    <>
      <Switch
        isSelected={params.changed === '1'}
        onChange={(isOn) => setParams({ changed: isOn ? '1' : '' }, { push: true })}
      >
        Only what changes
      </Switch>
      {report.type === 'two-sources' && (
        <Button size="small" onPress={() => openScreen('matrix', { compare: source }, compare)}>
          Swap sides
        </Button>
      )}
      <Button size="small" onPress={() => setOpen(true)}>
        Details
      </Button>
      {stop}
    </>
  );
  const footer = (
    <>
      <CopyButton label="Copy as Markdown" text={() => toMarkdown(doc)} />
      <Button onPress={() => setOpen(false)}>Close</Button>
    </>
  );
  return (
    <>
      <Callout banner role="status" title={`With ${next}: ${title}.`} actions={actions} {...look}>
        {summary}
        {hasPlan && ' The staged plan is left out.'}
      </Callout>
      {isOpen && (
        <Dialog
          title={`What ${next} changes in ${old}`}
          description="A simulation. Nothing is staged or written."
          size="drawer"
          onClose={() => setOpen(false)}
          footer={footer}
        >
          <Stack gap={4}>
            <Callout title={title} {...look}>
              {summary}
            </Callout>
            <Blocks blocks={doc.blocks} />
          </Stack>
        </Dialog>
      )}
    </>
  );
}
