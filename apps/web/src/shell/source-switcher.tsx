import type { SourceSummary } from '@taintmap/api';
import type { ReactNode } from 'react';
import { useSources } from '../api/use-sources.ts';
import { useOpenScreen, useSource, type Screen } from '../state/location.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import styles from './header.module.css';
import { useSourceColours } from './source-colour.ts';

const TYPES: Readonly<Record<SourceSummary['type'], string>> = {
  live: 'Kubeconfig context',
  files: 'Read from files',
  demo: 'A generated cluster, in memory',
};

function Swatch({ colour }: { readonly colour: string }): ReactNode {
  return <span className={styles.swatch} style={{ background: colour }} />;
}

export function SourceSwitcher({
  name,
  screen,
}: {
  readonly name: string;
  readonly screen: Screen;
}): ReactNode {
  const current = useSource();
  const { data, refetch } = useSources();
  const colourOf = useSourceColours();
  const openScreen = useOpenScreen();
  return (
    <Menu
      selected={current}
      onOpenChange={(isOpen) => isOpen && void refetch()}
      trigger={
        <Button className={styles.switcher} aria-label={`Cluster: ${name}`}>
          <Swatch colour={colourOf(name)} />
          <span className="truncate" title={name}>
            {name}
          </span>
          <Icon name="chevron-down" size={12} />
        </Button>
      }
    >
      {data?.sources.map((source) => (
        <MenuItem
          key={source.id}
          id={source.id}
          mark={<Swatch colour={colourOf(source.name)} />}
          detail={TYPES[source.type]}
          onAction={() => openScreen(screen, {}, source.id)}
        >
          {source.name}
        </MenuItem>
      ))}
    </Menu>
  );
}
