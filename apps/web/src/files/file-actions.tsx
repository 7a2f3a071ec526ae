import { UserError } from '@taintmap/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { download, request } from '../api/request.ts';
import { forgetStatus, useIsLimited, useStatus } from '../api/status.ts';
import { useSources } from '../api/use-sources.ts';
import { lazyPart } from '../shell/lazy-part.tsx';
import { useOpenScreen, useSource } from '../state/location.ts';
import { useStore } from '../state/store.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { ErrorCallout } from '../ui/states.tsx';
import styles from './files.module.css';
import type { Given } from './gather.ts';
import { uploadRequest } from './upload-request.ts';
import { useDropAndPaste } from './use-drop-and-paste.ts';

const UploadDialog = lazyPart(() => import('./upload-dialog.tsx'));

const NO_UPLOADS = new UserError(
  'forbidden',
  'This server takes no uploads, so nothing was sent.',
  'Open the file on your own machine with `taintmap -f FILE`.',
);

/** The header's menu for files: open some, save a snapshot, forget an upload. */
export function FileActions(): ReactNode {
  const source = useSource();
  const name = useStatus((status) => status.name);
  const isReady = useStatus(({ ready }) => ready);
  const isLimited = useIsLimited();
  const openScreen = useOpenScreen();
  const { uploads = false, initial } = useSources().data ?? {};
  const [dialog, setDialog] = [useStore(uploadRequest), uploadRequest.set];
  const action = useMutation({ mutationFn: (run: () => Promise<void>) => run() });
  const onGiven = (given: Promise<Given[]>): void =>
    uploads
      ? setDialog({ ...uploadRequest.get(), given })
      : action.mutate(() => given.then(() => Promise.reject(NO_UPLOADS)));
  const isHovering = useDropAndPaste(onGiven);

  const saveSnapshot = (): Promise<void> =>
    download(
      'GET /sources/:source/snapshot',
      { source },
      `taintmap-${name.replaceAll(/[^\w-]+/g, '-')}.json`,
    );
  const forget = async (): Promise<void> => {
    await request('DELETE /uploads/:id', { id: source });
    openScreen('matrix', {}, initial);
    forgetStatus(source);
  };

  return (
    <>
      <Menu
        placement="bottom end"
        trigger={<IconButton icon="file" label="Files" isPending={action.isPending} />}
      >
        <MenuItem
          icon="upload"
          detail="Or drop or paste them anywhere"
          disabledReason={uploads ? undefined : 'This server takes no uploads'}
          onAction={() => setDialog({})}
        >
          Open files
        </MenuItem>
        <MenuItem
          icon="download"
          detail={
            isLimited ? 'Of the nodes and your own namespaces' : 'With no environment, arguments or secrets'
          }
          disabledReason={isReady ? undefined : 'The cluster has not been read yet'}
          onAction={() => action.mutate(saveSnapshot)}
        >
          Download a snapshot
        </MenuItem>
        {source.startsWith('upload-') && (
          <MenuItem
            icon="trash"
            detail="Takes it out of the server's memory"
            onAction={() => action.mutate(forget)}
          >
            Forget this upload
          </MenuItem>
        )}
      </Menu>
      {isHovering && (
        <div className={styles.veil}>
          {uploads ? `Drop to ${dialog?.isCompared ? 'compare' : 'open'}` : 'This server takes no uploads'}
        </div>
      )}
      {dialog && <UploadDialog {...dialog} onGiven={onGiven} onClose={() => setDialog(undefined)} />}
      {action.error && (
        <Dialog title="That did not work" onClose={action.reset}>
          <ErrorCallout error={action.error} />
        </Dialog>
      )}
    </>
  );
}
