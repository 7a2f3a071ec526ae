import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useStore } from '../../state/store.ts';
import { theme } from '../../ui/theme.ts';
import { brushOn } from './grid/brush.ts';
import { paintSample, SAMPLE } from './grid/paint-tile.ts';
import type { LegendEntry } from './looks.ts';
import styles from './matrix.module.css';

function Sample({ sample }: Pick<LegendEntry, 'sample'>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shownTheme = useStore(theme);
  useLayoutEffect(() => {
    const brush = canvas.current && brushOn(canvas.current, SAMPLE.width, SAMPLE.height);
    brush?.within(0, 0, SAMPLE.width, SAMPLE.height, () => paintSample(brush, sample, 0, 0));
  }, [sample, shownTheme]);
  return <canvas ref={canvas} style={SAMPLE} aria-hidden />;
}

export function Legend({ entries }: { readonly entries: readonly LegendEntry[] }): ReactNode {
  return (
    <ul className={styles.legend} aria-label="Legend">
      {entries.map(({ sample, label, meaning }) => (
        <li key={label} title={meaning}>
          <Sample sample={sample} />
          {label}
          <span className="visually-hidden">: {meaning}</span>
        </li>
      ))}
    </ul>
  );
}
