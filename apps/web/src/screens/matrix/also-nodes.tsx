import { counted } from '@taintmap/core';
import type { MatrixCounts } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import styles from './matrix.module.css';
import { levelOf, useMatrixParams } from './params.ts';

/** A word may name both workloads and nodes. It filters the workloads, and this offers the nodes. */
export function AlsoNodes({ counts: { alsoNodes } }: { readonly counts: MatrixCounts }): ReactNode {
  const [params, setParams] = useMatrixParams();
  const isOn = params.in === 'nodes';
  if (!params.q || (!isOn && alsoNodes === 0)) return null;
  return (
    <Button
      size="small"
      icon="search"
      className={styles.also}
      data-level={levelOf(params)}
      onPress={() => setParams({ in: isOn ? '' : 'nodes' })}
    >
      {isOn ? 'Search workloads first' : `Show the ${counted(alsoNodes, 'matching node')} instead`}
    </Button>
  );
}
