import { Fragment, type ReactNode } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { EFFECT_LOOKS } from '../ui/effects.ts';
import { Icon } from '../ui/icon.tsx';
import { Section, Stack } from '../ui/layout.tsx';
import { COMMAND_KEY } from './command-key.ts';
import styles from './shell.module.css';

type Shortcuts = readonly (readonly [keys: readonly string[], does: string])[];

const ANYWHERE: Shortcuts = [
  [[COMMAND_KEY, 'K'], 'Find anything, or run a command'],
  [['/'], 'Filter this screen'],
  [['1–5'], 'Go to a screen'],
  [['e'], 'Edit taints'],
  [['p'], 'Review the plan'],
  [['?'], 'Show this dialog'],
  [['Esc'], 'Close what is open'],
];

const MATRIX: Shortcuts = [
  [['g'], 'Go to the grid'],
  [['←', '↑', '↓', '→'], `Move; with ${COMMAND_KEY}, to the edge`],
  [['PgUp', 'PgDn'], 'Move by a screen; with Shift, sideways'],
  [['Home', 'End'], 'First or last column'],
  [['Enter'], 'Show why, in the panel'],
  [['Space'], 'Open or close the workload'],
  [['Shift', 'Space'], 'Open or close the group of nodes'],
  [['t'], 'Open its nodes with transient taints'],
  [['m'], 'Add this column to the selection'],
  [['e'], 'Edit the taints of this column, or of the selected ones'],
  [['+', '−', '0'], 'Zoom in, out, or to the whole cluster'],
  [['x'], 'Open or close everything'],
  [['r'], 'Taints only, or all scheduling rules'],
];

function Keys({ title, shortcuts }: { readonly title: string; readonly shortcuts: Shortcuts }): ReactNode {
  return (
    <Section level={3} title={title}>
      <dl className={styles.terms}>
        {shortcuts.map(([keys, does]) => (
          <Fragment key={does}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
    </Section>
  );
}

export default function HelpDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  return (
    <Dialog title="Help and keyboard shortcuts" size="wide" onClose={onClose}>
      <Stack gap={5}>
        <div className={styles.columns}>
          <Keys title="Anywhere" shortcuts={ANYWHERE} />
          <Keys title="In the matrix" shortcuts={MATRIX} />
        </div>
        <Section level={3} title="What a taint does to pods that do not tolerate it">
          <dl className={styles.terms}>
            {Object.entries(EFFECT_LOOKS).map(([effect, { icon, tone, meaning }]) => (
              <Fragment key={effect}>
                <dt className="mono" data-tone={tone}>
                  <Icon name={icon} size={12} /> {effect}
                </dt>
                <dd>{meaning}</dd>
              </Fragment>
            ))}
          </dl>
        </Section>
      </Stack>
    </Dialog>
  );
}
