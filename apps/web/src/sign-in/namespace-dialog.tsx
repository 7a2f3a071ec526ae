import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { Stack } from '../ui/layout.tsx';
import { useNamespaceCheck } from './use-namespace-check.tsx';

export function NamespaceDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { fields, submit } = useNamespaceCheck(onClose);
  return (
    <Dialog
      title="Find a namespace"
      description="It is shown at once if you may list its pods."
      onClose={onClose}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <Stack>{fields}</Stack>
      </form>
    </Dialog>
  );
}
