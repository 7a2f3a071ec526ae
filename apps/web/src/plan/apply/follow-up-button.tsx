import { counted, UserError } from '@taintmap/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '../../api/request.ts';
import { useSource } from '../../state/location.ts';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorCallout } from '../../ui/states.tsx';
import { barNotice, openDrawer } from '../panel-store.ts';
import { setStaged, usePlan } from '../plan-store.ts';
import { dismissRun } from './run-store.ts';

interface Props extends Omit<ButtonProps, 'onPress' | 'id'> {
  readonly follow: 'undo' | 'retry';
  readonly entry: string;
}

/** Stages an undo or a retry as a new plan and opens its preview. It applies nothing. */
export function FollowUpButton({ follow, entry, ...button }: Props): ReactNode {
  const source = useSource();
  const staged = usePlan();
  const [isAsking, setAsking] = useState(false);
  const { mutate, error, reset } = useMutation({
    async mutationFn() {
      const next = await request(`GET /sources/:source/history/:id/${follow}`, { source, id: entry });
      if (follow === 'retry' && next.plan.edits.length === 0)
        throw new UserError('conflict', 'There is nothing left to retry.', next.notes.join(' '));
      setStaged(source, next);
      barNotice.set(undefined);
      dismissRun(source);
      openDrawer();
    },
  });
  const replace = (): void => {
    setAsking(false);
    mutate();
  };
  return (
    <>
      <Button
        icon={follow === 'undo' ? 'undo' : 'refresh'}
        {...button}
        onPress={() => (staged ? setAsking(true) : mutate())}
      />
      {isAsking && staged && (
        <Dialog
          title="Replace the staged plan?"
          onClose={() => setAsking(false)}
          footer={
            <>
              <Button onPress={() => setAsking(false)}>Keep it</Button>
              <Button variant="primary" onPress={replace}>
                Replace it
              </Button>
            </>
          }
        >
          The {follow} is a plan of its own. Staging it discards the {counted(staged.edits.length, 'edit')}{' '}
          staged now.
        </Dialog>
      )}
      {error && (
        <Dialog title="Nothing was staged" onClose={reset}>
          <ErrorCallout error={error} />
        </Dialog>
      )}
    </>
  );
}
