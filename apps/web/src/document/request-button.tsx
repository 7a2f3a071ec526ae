import { toMarkdown, type Doc } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { linkToView } from '../state/link.ts';
import { CopyButton } from '../ui/copy-button.tsx';

/** The link shows an administrator the same answer, with every name in it. */
export function RequestButton({ request }: { readonly request: Doc }): ReactNode {
  return (
    <CopyButton
      size="small"
      label="Copy as a request"
      text={() => `${toMarkdown(request)}\n<${linkToView()}>\n`}
    />
  );
}
