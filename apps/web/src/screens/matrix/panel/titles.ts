import type { MatrixDetail } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { MatrixColumn, MatrixRow } from '@taintmap/core/schemas';

export function columnTitle({ node, name, onlyNode, nodes }: MatrixColumn): string {
  return node ?? (name === onlyNode ? name : `${name} (${counted(nodes, 'node')})`);
}

export function rowTitle({ namespace, name, workloads }: MatrixRow): string {
  return workloads ? name : `${namespace}/${name}`;
}

/** What the row is and where it really is, whichever column is selected. */
export function whereabouts({
  kind,
  variant,
  node,
  pods,
  pending,
}: NonNullable<MatrixDetail['row']>): string {
  if (kind === 'Pod') return node ? `Pod, ${pending ? 'Pending' : 'runs'} on ${node}` : 'Pod, on no node';
  return [
    kind !== 'Workloads' && kind,
    variant && `variant ${variant}`,
    counted(pods, 'pod'),
    pending && `${pending} Pending`,
  ]
    .filter(Boolean)
    .join(', ');
}
