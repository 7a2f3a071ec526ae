import { nameKey, type ObjectRef } from '@taintmap/core';
import { spansOf, type Span, type Text } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';
import styles from './document.module.css';
import { NodeNames } from './node-names.tsx';

export function ObjectName({ object }: { readonly object: ObjectRef }): ReactNode {
  return (
    <span>
      <span className="mono">{nameKey(object.namespace, object.name)}</span>{' '}
      <span className={styles.kind}>{object.kind}</span>
    </span>
  );
}

function SpanView({ span }: { readonly span: Span }): ReactNode {
  if (typeof span === 'string') return span;
  switch (span.type) {
    case 'code':
      return <code>{span.text}</code>;
    case 'strong':
      return <strong>{span.text}</strong>;
    case 'muted':
      return <span className="muted">{span.text}</span>;
    case 'badge':
      return (
        <Badge tone={span.tone} icon={span.icon}>
          {span.text}
        </Badge>
      );
    case 'badges':
      return (
        <span className={styles.badges}>
          {span.badges.map(({ text, tone }) => (
            <Badge key={text} tone={tone}>
              {text}
            </Badge>
          ))}
        </span>
      );
    case 'object':
      return <ObjectName object={span.object} />;
    case 'nodes':
      return <NodeNames {...span} />;
  }
}

export function TextView({ text }: { readonly text: Text }): ReactNode {
  return spansOf(text).map((span, at) => <SpanView key={at} span={span} />);
}
