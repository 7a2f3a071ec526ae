import type { MatrixSpec } from '@taintmap/api';
import type { ReactNode } from 'react';
import { download } from '../../api/request.ts';
import { statuses } from '../../api/status.ts';
import { useSourceName } from '../../diff/use-compared.ts';
import { usePlan } from '../../plan/plan-store.ts';
import { useSearchParams, useSource } from '../../state/location.ts';
import { IconButton } from '../../ui/button.tsx';
import { Menu, MenuItem } from '../../ui/menu.tsx';
import { legendOf } from './looks.ts';
import { levelOf, NO_FILTERS } from './params.ts';
import { savePicture } from './save-picture.ts';

interface Props {
  readonly spec: MatrixSpec;
  readonly canvas: () => HTMLCanvasElement | null | undefined;
  readonly isPending: boolean;
  /** Runs a download, and shows its failure. */
  readonly run: (task: () => Promise<void>) => void;
}

export function ExportMenu({ spec, canvas, isPending, run }: Props): ReactNode {
  const [[params], source, plan] = [useSearchParams(), useSource(), usePlan()];
  const compared = useSourceName(spec.compare);
  const saveCsv = (): Promise<void> =>
    download(
      'POST /sources/:source/matrix/csv',
      { source, body: { ...spec, plan, asShown: true } },
      'taintmap-matrix.csv',
    );
  const savePng = (): void => {
    const [view, status] = [canvas(), statuses.get().get(source)];
    if (!view || !status) return;
    const filters = Object.keys(NO_FILTERS).flatMap((name) =>
      params[name] ? `${name}=${params[name]}` : [],
    );
    const isMap = levelOf(params) === 'map';
    const caption = [
      `${new Date(status.now).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
      spec.compare ? `As ${compared} would change it` : plan && 'With a staged plan that is not applied',
      spec.allRules && !isMap ? 'All scheduling rules' : 'Taints only',
      filters.length > 0 && `Filtered by ${filters.join(', ')}`,
    ];
    savePicture(view, {
      title: `${status.name}: what can run where`,
      caption: caption.filter(Boolean).join('  ·  '),
      legend: legendOf({ ...spec, hasPlan: plan !== undefined, isMap }),
    });
  };
  return (
    <Menu
      placement="bottom end"
      trigger={<IconButton icon="download" label="Save this view" isPending={isPending} />}
    >
      <MenuItem icon="grid" detail="What is on screen, with a caption and the legend" onAction={savePng}>
        Save as a picture
      </MenuItem>
      <MenuItem
        icon="file"
        detail="Every line of this view, with all that each cell says"
        onAction={() => run(saveCsv)}
      >
        Save as CSV
      </MenuItem>
    </Menu>
  );
}
