import type { SourceSummary } from '@taintmap/api';
import type { ReactNode } from 'react';
import { useSources } from '../api/use-sources.ts';
import { useOpenScreen, useSource, type Screen } from '../state/location.ts';
import { Button } from '../ui/button.tsx';
import { Icon } from '../ui/icon.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import styles from './header.module.css';
import { useSourceLooks } from './use-source-looks.ts';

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
  const lookOf = useSourceLooks();
  const own = lookOf(name);
  const openScreen = useOpenScreen();
  return (
    <Menu
      selected={current}
      onOpenChange={(isOpen) => isOpen && void refetch()}
      trigger={
        <Button className={styles.switcher} aria-label={`Cluster: ${name}`}>
          <Swatch colour={own.colour} />
          <span className="truncate" title={name}>
            {own.label}
          </span>
          <Icon name="chevron-down" size={12} />
        </Button>
      }
    >
      {data?.sources.map((source) => {
        const { label, colour } = lookOf(source.name);
        return (
          <MenuItem
            key={source.id}
            id={source.id}
            mark={<Swatch colour={colour} />}
            detail={label === source.name ? TYPES[source.type] : source.name}
            onAction={() => openScreen(screen, {}, source.id)}
          >
            {label}
          </MenuItem>
        );
      })}
    </Menu>
  );
}
