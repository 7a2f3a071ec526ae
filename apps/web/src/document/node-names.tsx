import { formatCount } from '@taintmap/core';
import type { Span } from '@taintmap/core/reports';
import { Fragment, useState, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { ScreenLink } from '../ui/screen-link.tsx';
import styles from './document.module.css';

/** The first few, each a link to its node. The rest open on request. */
export function NodeNames({ count, names, few }: Extract<Span, { type: 'nodes' }>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? names : names.slice(0, few);
  const more = count > shown.length ? ` and ${formatCount(count - shown.length)} more` : '';
  return (
    <span className={styles.nodes}>
      {shown.map((name, index) => (
        <Fragment key={name}>
          {index > 0 && ', '}
          <ScreenLink screen="taints" search={{ view: 'nodes', node: name }} className="mono">
            {name}
          </ScreenLink>
        </Fragment>
      ))}
      {isOpen && more}{' '}
      {names.length > few && (
        <Button variant="ghost" size="small" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : more}
        </Button>
      )}
    </span>
  );
}
