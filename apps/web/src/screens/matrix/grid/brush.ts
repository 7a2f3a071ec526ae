import { ICON_PATHS, type IconName } from '../../../ui/icon-paths.ts';

const ICON_SIZE = 12;

const FONTS = {
  name: ['12px', 'mono'],
  key: ['11px', 'mono'],
  note: ['11px', 'sans'],
  small: ['10px', 'sans'],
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
  readonly #icons = new Map<string, HTMLCanvasElement>();
  readonly #characterWidths = new Map<Font, number>();
  #font: Font | undefined;
  #colour: string | undefined;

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
    this.#font = this.#colour = undefined;
  }

  fill(colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
    this.#setColour(colour);
    if (radius === 0) return this.context.fillRect(x, y, width, height);
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    this.context.fill();
  }

  outline(colour: string, box: readonly [number, number, number, number], line: 'thin' | 'thick' | 'dashed'): void {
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
    this.context.textAlign = align;
    this.context.fillText(text, x, y + 0.5, most);
  }

  /** Exact for the monospaced fonts and for digits, and generous for other text. */
  characterWidth(font: Font): number {
    let width = this.#characterWidths.get(font);
    if (width === undefined) {
      this.#setFont(font);
      this.#characterWidths.set(font, (width = this.context.measureText('0').width));
    }
    return width;
  }

  /** A screen holds a thousand of these, and copying a picture is far quicker than stroking a path. */
  icon(name: IconName, colour: string, centreX: number, centreY: number): void {
    const key = `${name} ${colour}`;
    let picture = this.#icons.get(key);
    if (!picture) this.#icons.set(key, (picture = this.#drawIcon(name, colour)));
    this.context.drawImage(picture, centreX - ICON_SIZE / 2, centreY - ICON_SIZE / 2, ICON_SIZE, ICON_SIZE);
  }

  #drawIcon(name: IconName, colour: string): HTMLCanvasElement {
    const picture = document.createElement('canvas');
    picture.width = picture.height = Math.round(ICON_SIZE * this.#scale);
    const context = picture.getContext('2d');
    if (!context) return picture;
    context.scale(picture.width / 16, picture.width / 16);
    Object.assign(context, { strokeStyle: this.#token(colour), lineWidth: 1.7, lineCap: 'round', lineJoin: 'round' });
    context.stroke(new Path2D(ICON_PATHS[name]));
    return picture;
  }
}
