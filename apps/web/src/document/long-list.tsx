import { counted } from '@taintmap/core';
import { leftOut, type Items } from '@taintmap/core/reports';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button.tsx';
import { Row } from '../ui/layout.tsx';

interface Props<Item> {
  readonly list: Items<Item>;
  readonly children: (shown: readonly Item[]) => ReactNode;
}

/** The first few, the rest on request, and a count of what the server left out. */
export function LongList<Item>({ list, children }: Props<Item>): ReactNode {
  const { items, total, hidden = 0, noun, few = Infinity } = list;
  const [isOpen, setOpen] = useState(false);
  const canOpen = items.length > few;
  const rest = leftOut(isOpen || !canOpen ? list : { ...list, total: items.length + hidden });
  return (
    <>
      {(hidden === 0 || items.length > 0) && children(isOpen ? items : items.slice(0, few))}
      {(canOpen || rest) && (
        <Row>
          {canOpen && (
            <Button size="small" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
              {isOpen ? 'Show fewer' : `Show ${counted(total - hidden - few, `more ${noun}`)}`}
            </Button>
          )}
          {rest && <span className="muted">{rest}</span>}
        </Row>
      )}
    </>
  );
}
