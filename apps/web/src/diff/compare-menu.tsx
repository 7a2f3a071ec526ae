import type { ReactNode } from 'react';
import { useIsLimited, useStatus } from '../api/status.ts';
import { useSources } from '../api/use-sources.ts';
import { uploadRequest } from '../files/upload-request.ts';
import { useOpenScreen, useSearchParams, useSource } from '../state/location.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';

export function CompareMenu(): ReactNode {
  const [[, setParams], source, openScreen] = [useSearchParams(), useSource(), useOpenScreen()];
  const { data, refetch } = useSources();
  const isManifests = useStatus(({ type, counts }) => type === 'files' && counts.nodes === 0);
  // Manifests change a cluster, and never the other way round.
  const compareWith = (id: string): void =>
    isManifests ? openScreen('matrix', { compare: source }, id) : setParams({ compare: id }, { push: true });
  if (useIsLimited()) return null;
  return (
    <Menu
      placement="bottom end"
      onOpenChange={(isOpen) => isOpen && void refetch()}
      trigger={<IconButton icon="compare" label="Compare with" />}
    >
      <MenuItem
        icon="upload"
        detail="A pull request's manifests, a dump or a snapshot"
        disabledReason={data?.uploads ? undefined : 'This server takes no uploads'}
        onAction={() => uploadRequest.set({ isCompared: true })}
      >
        Compare with files
      </MenuItem>
      {data?.sources
        .filter(({ id }) => id !== source)
        .map(({ id, type, name }) => (
          <MenuItem
            key={id}
            id={id}
            icon={type === 'files' ? 'file' : 'node'}
            onAction={() => compareWith(id)}
          >
            {name}
          </MenuItem>
        ))}
    </Menu>
  );
}
