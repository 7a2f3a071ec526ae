import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Segmented } from '../../ui/segmented.tsx';
import styles from './matrix.module.css';
import type { Level } from './params.ts';

const LEVELS = [
  { value: 'pools', label: 'Pools' },
  { value: 'map', label: 'Map' },
  { value: 'pods', label: 'Pods' },
] as const;

interface Props {
  readonly level: Level;
  readonly onLevel: (level: Level) => void;
  readonly onZoom: (steps: number) => void;
}

export function ZoomControls({ level, onLevel, onZoom }: Props): ReactNode {
  return (
    <div className={styles.zoom}>
      <Segmented label="View" options={LEVELS} value={level} onChange={onLevel} />
      <IconButton icon="minus" size="small" label="Zoom out" onPress={() => onZoom(-1)} />
      <IconButton
        icon="plus"
        size="small"
        label="Zoom in"
        disabledReason={level === 'pods' ? 'This is the nearest view.' : undefined}
        onPress={() => onZoom(1)}
      />
    </div>
  );
}
