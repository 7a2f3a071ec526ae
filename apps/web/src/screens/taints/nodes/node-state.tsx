import type { TaintedNode } from '@taintmap/api';
import type { ReactNode } from 'react';
import { Badge } from '../../../ui/badge.tsx';
import { Row } from '../../../ui/layout.tsx';

function Readiness({ ready }: Pick<TaintedNode, 'ready'>): ReactNode {
  if (ready === undefined) return <span className="muted">No status</span>;
  if (ready === 'True') return <span className="muted">Ready</span>;
  return (
    <Badge tone="danger" icon="error">
      {ready === 'False' ? 'Not ready' : 'Unreachable'}
    </Badge>
  );
}

export function NodeState({ node }: { readonly node: TaintedNode }): ReactNode {
  const { ready, troubles, cordoned, cordonStaged, deleting, drifted } = node;
  return (
    <Row gap={1}>
      <Readiness ready={ready} />
      {troubles.map((type) => (
        <Badge key={type} tone="warning" icon="alert">
          {type}
        </Badge>
      ))}
      {cordonStaged && <Badge tone="accent">{cordoned ? 'Cordon staged' : 'Uncordon staged'}</Badge>}
      {cordoned && !cordonStaged && (
        <Badge tone="warning" icon="lock">
          Cordoned
        </Badge>
      )}
      {deleting && <Badge icon="trash">Leaving</Badge>}
      {drifted && (
        <Badge tone="info" icon="mixed" title="Its taints differ from its pool’s">
          Drifted
        </Badge>
      )}
    </Row>
  );
}
