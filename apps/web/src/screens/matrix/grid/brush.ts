import { ICON_PATHS, type IconName } from '../../../ui/icon-paths.ts';
import { shortened } from './fit-text.ts';
import { NODE_WIDTH } from './geometry.ts';

const ICON_SIZE = 12;
const STRIP_ICONS = 24;
const MOST_WIDTHS = 5000;

const FONTS = {
  name: ['12px', 'mono'],
  key: ['11px', 'mono'],
  note: ['11px', 'sans'],
  small: ['10px', 'sans'],
  tiny: ['9px', 'sans'],
  count: ['600 10px', 'sans'],
  strong: ['600 11px', 'sans'],
  title: ['600 12px', 'sans'],
} as const;

export type Font = keyof typeof FONTS;

export interface TextStyle {
  readonly font: Font;
  /** A token, without its dashes. */
  readonly colour: string;
  readonly align?: CanvasTextAlign;
}

/** Draws with the page's design tokens. It is good for one theme and one pixel density. */
export class Brush {
  readonly context: CanvasRenderingContext2D;
  readonly #scale: number;
  readonly #style = getComputedStyle(document.documentElement);
  readonly #tokens = new Map<string, string>();
  readonly #strips = new Map<string, HTMLCanvasElement>();
  readonly #widths = new Map<string, number>();
  #font: Font | undefined;
  #colour: string | undefined;
  #align: CanvasTextAlign | undefined;

  constructor(context: CanvasRenderingContext2D, scale: number) {
    this.context = context;
    this.#scale = scale;
  }

  #token(name: string): string {
    let value = this.#tokens.get(name);
    if (value === undefined) this.#tokens.set(name, (value = this.#style.getPropertyValue(`--${name}`)));
    return value;
  }

  #setColour(colour: string): void {
    if (colour !== this.#colour) this.context.fillStyle = this.#token(colour);
    this.#colour = colour;
  }

  #setFont(font: Font): void {
    if (font !== this.#font) this.context.font = `${FONTS[font][0]} ${this.#token(`font-${FONTS[font][1]}`)}`;
    this.#font = font;
  }

  /** Paints only inside a box. */
  within(x: number, y: number, width: number, height: number, paint: () => void): void {
    const { context } = this;
    context.save();
    context.setTransform(this.#scale, 0, 0, this.#scale, 0, 0);
    context.textBaseline = 'middle';
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    paint();
    context.restore();
    this.#font = this.#colour = this.#align = undefined;
  }

  fill(colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
    this.#setColour(colour);
    if (radius === 0) return this.context.fillRect(x, y, width, height);
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    this.context.fill();
  }

  outline(
    colour: string,
    box: readonly [number, number, number, number],
    line: 'thin' | 'thick' | 'dashed',
  ): void {
    const { context } = this;
    const [x, y, width, height] = box;
    const thickness = line === 'thick' ? 2 : 1;
    context.strokeStyle = this.#token(colour);
    context.lineWidth = thickness;
    context.setLineDash(line === 'dashed' ? [3, 2] : []);
    context.beginPath();
    context.roundRect(x + thickness / 2, y + thickness / 2, width - thickness, height - thickness, 3);
    context.stroke();
  }

  /** `y` is the middle of the line. Text that is wider than `most` is squeezed. */
  text(text: string, x: number, y: number, { font, colour, align = 'left' }: TextStyle, most?: number): void {
    this.#setFont(font);
    this.#setColour(colour);
    if (align !== this.#align) this.context.textAlign = this.#align = align;
    this.context.fillText(text, x, y + 0.5, most);
  }

  /** Reads upwards from `bottom`. */
  upright(text: string, centre: number, bottom: number, style: TextStyle): void {
    this.context.rotate(-Math.PI / 2);
    this.text(text, -bottom, centre - 0.5, style);
    this.context.rotate(Math.PI / 2);
  }

  /** A triangle in the top right corner of a box. */
  corner(colour: string, right: number, top: number, size: number): void {
    const { context } = this;
    this.#setColour(colour);
    context.beginPath();
    context.moveTo(right - size, top);
    context.lineTo(right, top);
    context.lineTo(right, top + size);
    context.fill();
  }

  widthOf(text: string, font: Font): number {
    let width = this.#widths.get(font + text);
    if (width === undefined) {
      if (this.#widths.size > MOST_WIDTHS) this.#widths.clear();
      this.#setFont(font);
      this.#widths.set(font + text, (width = this.context.measureText(text).width));
    }
    return width;
  }

  /** Exact for the monospaced fonts and for digits, and generous for other text. */
  characterWidth(font: Font): number {
    return this.widthOf('0', font);
  }

  /** The text, cut in the middle if it is wider than `room`. */
  fitted(text: string, font: Font, room: number): string {
    const width = this.widthOf(text, font);
    return width <= room ? text : shortened(text, (text.length * room) / width - 1);
  }

  /**
   * Draws it once, or in each of a run of nodes' cells. A screen holds a thousand of these, and copying part of
   * a ready-made strip is far quicker than stroking each.
   */
  icon(name: IconName, colour: string, centreX: number, centreY: number, count = 1): void {
    const key = `${name} ${colour}`;
    let strip = this.#strips.get(key);
    if (!strip) this.#strips.set(key, (strip = this.#drawStrip(name, colour)));
    for (let done = 0; done < count; done += STRIP_ICONS) {
      const width = (Math.min(count - done, STRIP_ICONS) - 1) * NODE_WIDTH + ICON_SIZE;
      const [x, y] = [centreX - ICON_SIZE / 2 + done * NODE_WIDTH, centreY - ICON_SIZE / 2];
      this.context.drawImage(
        strip,
        0,
        0,
        width * this.#scale,
        ICON_SIZE * this.#scale,
        x,
        y,
        width,
        ICON_SIZE,
      );
    }
  }

  #drawStrip(name: IconName, colour: string): HTMLCanvasElement {
    const strip = document.createElement('canvas');
    strip.width = Math.ceil(STRIP_ICONS * NODE_WIDTH * this.#scale);
    strip.height = Math.ceil(ICON_SIZE * this.#scale);
    const context = strip.getContext('2d');
    if (!context) return strip;
    Object.assign(context, {
      strokeStyle: this.#token(colour),
      lineWidth: 1.7,
      lineCap: 'round',
      lineJoin: 'round',
    });
    const [path, zoom] = [new Path2D(ICON_PATHS[name]), (ICON_SIZE / 16) * this.#scale];
    for (let index = 0; index < STRIP_ICONS; index++) {
      context.setTransform(zoom, 0, 0, zoom, index * NODE_WIDTH * this.#scale, 0);
      context.stroke(path);
    }
    return strip;
  }
}

/** Sizes the canvas for the screen's density, which clears it. It is opaque, so every pixel must be painted. */
export function brushOn(canvas: HTMLCanvasElement, width: number, height: number): Brush | undefined {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext('2d', { alpha: false });
  return context ? new Brush(context, devicePixelRatio) : undefined;
}
