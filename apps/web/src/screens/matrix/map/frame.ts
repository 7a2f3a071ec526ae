import type { MatrixPicture } from '@taintmap/core/schemas';
import type { Camera } from '../camera.ts';
import { clamp, NODE_WIDTH, POD_HEIGHT } from '../grid/geometry.ts';

/** Some lines of one axis, perhaps from and to the middle of one, and the pixels that show them. */
export interface Scale {
  readonly start: number;
  readonly count: number;
  readonly offset: number;
  readonly size: number;
}

export interface Frame {
  readonly rows: Scale;
  readonly columns: Scale;
}

/** How much one step magnifies the axis that has the furthest to go. */
const STEP = 2.5;
/** A few nodes are not stretched across the screen. */
const MOST_NODE_WIDTH = 120;

export function pixelOf({ start, count, offset, size }: Scale, line: number): number {
  return offset + ((line - start) * size) / count;
}

export function lineAt({ start, count, offset, size }: Scale, pixel: number): number {
  return start + ((pixel - offset) * count) / size;
}

type Room = readonly [x: number, y: number, width: number, height: number];

/** How many steps lie between labelled cells and the whole matrix. */
export function stepsToWhole({ rows, columns }: MatrixPicture, [, , width, height]: Room): number {
  const ratio = Math.max((rows.total * POD_HEIGHT) / height, (columns.total * NODE_WIDTH) / width);
  return Math.max(1, Math.round(Math.log(ratio) / Math.log(STEP)));
}

/** Each axis goes at its own pace, so that both start with every line and end with labelled ones. */
export function frameOf(picture: MatrixPicture, room: Room, camera: Camera): Frame {
  const far = Math.min(1, camera.out / stepsToWhole(picture, room));
  const scale = (
    total: number,
    line: number,
    share: number,
    offset: number,
    size: number,
    labelled: number,
  ): Scale => {
    const count = far === 1 ? total : total ** far * Math.min(total, size / labelled) ** (1 - far);
    return { start: clamp(line - share * count, 0, Math.max(0, total - count)), count, offset, size };
  };
  const [x, y, width, height] = room;
  const [pods, nodes] = [picture.rows.total, picture.columns.total];
  return {
    rows: scale(pods, camera.row, camera.y, y, Math.min(height, pods * POD_HEIGHT), POD_HEIGHT),
    columns: scale(nodes, camera.column, camera.x, x, Math.min(width, nodes * MOST_NODE_WIDTH), NODE_WIDTH),
  };
}

/** A camera that holds the place at this pixel where it is. */
export function cameraAt({ rows, columns }: Frame, out: number, left: number, top: number): Camera {
  const [x, y] = [
    clamp((left - columns.offset) / columns.size, 0, 1),
    clamp((top - rows.offset) / rows.size, 0, 1),
  ];
  return { out, x, y, row: rows.start + y * rows.count, column: columns.start + x * columns.count };
}
