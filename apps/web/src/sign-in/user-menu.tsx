import { counted, listed } from '@taintmap/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { session } from '../api/session.ts';
import { signOut } from '../api/sign-in.ts';
import { useStore } from '../state/store.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { ErrorCallout } from '../ui/states.tsx';
import styles from './sign-in.module.css';
import { NamespaceDialog } from './namespace-dialog.tsx';

export function UserMenu(): ReactNode {
  const { user, access } = useStore(session);
  const [isFinding, setFinding] = useState(false);
  const leaving = useMutation({ mutationFn: signOut });
  if (!user || !access) return null;
  const { namespaces } = access;
  return (
    <>
      <Menu
        placement="bottom end"
        trigger={
          <Button variant="ghost" icon="person" className={styles.user} aria-label={`Signed in as ${user}`}>
            <span className="truncate" title={user}>
              {user.replace(/^system:serviceaccount:[^:]+:|^https?:[^#]+#/, '')}
            </span>
          </Button>
        }
      >
        {namespaces !== 'all' && (
          <MenuItem icon="search" detail={`You see ${listed(namespaces)}`} onAction={() => setFinding(true)}>
            Find a namespace…
          </MenuItem>
        )}
        <MenuItem icon="arrow-right" detail={user} onAction={() => leaving.mutate()}>
          Sign out
        </MenuItem>
      </Menu>
      {isFinding && <NamespaceDialog onClose={() => setFinding(false)} />}
      {leaving.error && (
        <Dialog title="You are still signed in" onClose={leaving.reset}>
          <ErrorCallout error={leaving.error} />
        </Dialog>
      )}
    </>
  );
}

export function StillLooking(): ReactNode {
  const { access } = useStore(session);
  const [isFinding, setFinding] = useState(false);
  const find = (
    <Button size="small" onPress={() => setFinding(true)}>
      Find a namespace…
    </Button>
  );
  return (
    <>
      {access?.isLooking && (
        <Callout banner icon="clock" role="status" title="Still looking for your namespaces." actions={find}>
          Answers cover the {counted(access.namespaces.length, 'namespace')} found so far.
        </Callout>
      )}
      {isFinding && <NamespaceDialog onClose={() => setFinding(false)} />}
    </>
  );
}
