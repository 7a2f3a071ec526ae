import type { Finding } from '@taintmap/api';
import { formatCount, nameKey, refKey } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { ScreenLink } from '../../ui/screen-link.tsx';
import styles from './findings.module.css';
import { matrixSearchFor } from './matrix-link.ts';

const FEW = 4;

function ObjectName({ object }: { readonly object: Finding['objects'][number] }): ReactNode {
  const search = matrixSearchFor(object);
  const name = nameKey(object.namespace, object.name);
  return (
    <li className={styles.object}>
      <span className="muted">{object.kind}</span>{' '}
      {search ? (
        <ScreenLink screen="matrix" search={search} className="mono">
          {name}
        </ScreenLink>
      ) : (
        <span className="mono">{name}</span>
      )}
      {object.file !== undefined && (
        <span className="mono muted">
          {' '}
          {object.file}:{object.line}
        </span>
      )}
    </li>
  );
}

export function ObjectList({ finding: { objects, objectCount } }: { readonly finding: Finding }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? objects : objects.slice(0, FEW);
  const hidden = formatCount(objectCount - shown.length);
  return (
    <ul className={styles.objects} aria-label="Objects">
      {shown.map((object) => (
        <ObjectName key={refKey(object)} object={object} />
      ))}
      {isOpen && objectCount > shown.length && (
        <li className="muted">and {hidden} more, which taintmap lint -o json lists</li>
      )}
      {objectCount > FEW && (
        <li>
          <Button variant="ghost" size="small" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : `${hidden} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}
