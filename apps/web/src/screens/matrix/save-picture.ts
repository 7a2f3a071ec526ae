import { brushOn } from './grid/brush.ts';
import { paintSample, SAMPLE } from './grid/paint-tile.ts';
import type { LegendEntry } from './looks.ts';

const [CAPTION, LEGEND, MARGIN] = [48, 36, 12];
/** The caption and the legend need this much. */
const LEAST_WIDTH = 1180;

interface Surround {
  readonly title: string;
  readonly caption: string;
  readonly legend: readonly LegendEntry[];
}

/** Saves what the canvas shows as a PNG, with what a reader of a ticket needs to make sense of it. */
export function savePicture(view: HTMLCanvasElement, { title, caption, legend }: Surround): void {
  const { clientWidth, clientHeight } = view;
  const [width, height] = [Math.max(clientWidth, LEAST_WIDTH), CAPTION + clientHeight + LEGEND];
  const canvas = document.createElement('canvas');
  const brush = brushOn(canvas, width, height);
  brush?.within(0, 0, width, height, () => {
    const note = { font: 'note', colour: 'text-muted' } as const;
    brush.fill('surface', 0, 0, width, height);
    brush.text(title, MARGIN, 16, { font: 'title', colour: 'text' });
    brush.text(brush.fitted(caption, 'note', width - 2 * MARGIN), MARGIN, 33, note);
    brush.context.drawImage(view, 0, CAPTION, clientWidth, clientHeight);
    for (const y of [CAPTION - 1, height - LEGEND]) brush.fill('border', 0, y, width, 1);
    let x = MARGIN;
    for (const { sample, label } of legend) {
      paintSample(brush, sample, x, height - (LEGEND + SAMPLE.height) / 2);
      brush.text(label, x + SAMPLE.width + 4, height - LEGEND / 2, note);
      x += SAMPLE.width + brush.widthOf(label, 'note') + 16;
    }
  });
  Object.assign(document.createElement('a'), {
    href: canvas.toDataURL(),
    download: 'taintmap-matrix.png',
  }).click();
}
