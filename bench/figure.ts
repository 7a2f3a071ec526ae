export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: 'ms' | 's' | 'MiB' | 'KB' | 'times' | 'a second' | 'fixes';
  readonly atMost?: number;
  readonly atLeast?: number;
}

function isMissed({ value, atMost = Infinity, atLeast = -Infinity }: Figure): boolean {
  return !(value <= atMost && value >= atLeast);
}

/** One row of a Markdown table. */
export function rowOf(figure: Figure): string {
  const { name, value, unit, atMost, atLeast } = figure;
  const shown = value.toFixed(value < 10 ? 2 - Number(unit === 'ms') : Number(value < 100 && unit === 's'));
  const target = atMost ? `at most ${atMost}` : atLeast ? `at least ${atLeast}` : '';
  return `| ${name} | ${shown} ${unit} | ${target} | ${isMissed(figure) ? 'MISSED' : ''} |`;
}
