import { entryDoc, entryTitle, toMarkdown, utcTime } from '@taintmap/core/reports';
import type { TimelineDetail } from '@taintmap/core/schemas';
import { useEffect, type ReactNode } from 'react';
import { useIsLimited, useStatus } from '../../api/status.ts';
import { useQuestion } from '../../api/use-question.ts';
import { Blocks } from '../../document/blocks.tsx';
import { FollowUpButton } from '../../plan/apply/follow-up-button.tsx';
import { openPanel } from '../../plan/panel-store.ts';
import { stageEdits, usePlanActions } from '../../plan/use-plan-actions.ts';
import { clockTime } from '../../shell/clock-time.ts';
import { useSource } from '../../state/location.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Stack } from '../../ui/layout.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import { Answered } from '../../ui/states.tsx';

function Revert({ detail: { type, edit, revert } }: { readonly detail: TimelineDetail }): ReactNode {
  const source = useSource();
  const { openDrawer, disabledReason } = usePlanActions();
  const isLimited = useIsLimited();
  if (type !== 'changed' && type !== 'written') return null;
  const nothing =
    type === 'written' ? 'What the nodes had before is not known.' : 'No node still has this change.';
  // As an undo, so that the history knows that the edit no longer stands.
  if (edit && !isLimited && revert.length > 0)
    return (
      <FollowUpButton follow="undo" entry={edit.id} variant="primary">
        Revert…
      </FollowUpButton>
    );
  const stage = (): void => {
    stageEdits(source, revert);
    openDrawer();
  };
  return (
    <Button
      variant={revert.length > 0 ? 'primary' : 'default'}
      icon="undo"
      disabledReason={revert.length === 0 ? nothing : disabledReason}
      onPress={stage}
    >
      Revert…
    </Button>
  );
}

export function EntryDrawer({
  id,
  onClose,
}: {
  readonly id: string;
  readonly onClose: () => void;
}): ReactNode {
  const query = useQuestion(
    'GET /sources/:source/timeline/entry',
    { id },
    { enabled: useStatus(({ ready }) => ready) },
  );
  // The preview of a revert takes this drawer's place.
  useEffect(() => openPanel.subscribe(onClose), [onClose]);
  const { data } = query;
  const isLimited = useIsLimited();
  const footer = data && (
    <>
      <CopyButton label="Copy as Markdown" text={() => toMarkdown(entryDoc(data, utcTime))} />
      <Revert detail={data} />
    </>
  );
  return (
    <Dialog title={data ? entryTitle(data) : 'Change'} size="drawer" onClose={onClose} footer={footer}>
      <Answered query={query}>
        {(detail) => (
          <Stack gap={4}>
            <Blocks blocks={entryDoc(detail, clockTime).blocks} />
            {detail.edit && !isLimited && (
              <ScreenLink screen="timeline" search={{ view: 'edits', edit: detail.edit.id }}>
                The whole edit, with each node’s result
              </ScreenLink>
            )}
          </Stack>
        )}
      </Answered>
    </Dialog>
  );
}
