import { nameKey, printable } from '@taintmap/core';
import {
  leftOut,
  nodesInText,
  spansOf,
  type Block,
  type Card,
  type Doc,
  type Items,
  type Span,
  type Text,
  type Tone,
} from '@taintmap/core/reports';
import { paint, type Style } from './colour.ts';
import { aligned, styled } from './table.ts';

/** The most rows to ask for in each list. The JSON has them all. */
export const MOST_ROWS = 30;

const STYLES: Readonly<Record<Tone, Style | undefined>> = {
  neutral: undefined,
  accent: undefined,
  danger: 'red',
  warning: 'yellow',
  timed: 'yellow',
  success: 'green',
  info: 'blue',
};

function spanOf(span: Span): string {
  if (typeof span === 'string') return printable(span);
  switch (span.type) {
    case 'code':
      return printable(span.text);
    case 'strong':
      return styled('bold', span.text);
    case 'muted':
      return styled('dim', span.text);
    case 'badge':
      return styled(STYLES[span.tone], span.text);
    case 'badges':
      return span.badges.map(({ text, tone }) => styled(STYLES[tone], text)).join(', ');
    case 'object':
      return printable(`${span.object.kind} ${nameKey(span.object.namespace, span.object.name)}`);
    case 'nodes':
      return nodesInText(span, printable);
  }
}

function textOf(text: Text): string {
  return spansOf(text).map(spanOf).join('');
}

function indented(depth: number, lines: readonly string[]): string[] {
  return lines.map((line) => line && ' '.repeat(depth) + line);
}

function columns(rows: readonly (readonly Text[])[]): string[] {
  return aligned(rows.map((row) => row.map(textOf)));
}

function withLeftOut(lines: readonly string[], list: Items<unknown>): string[] {
  const more = leftOut(list);
  return more ? [...lines, `${more} (-o json lists them all)`] : [...lines];
}

function cardLines({ title, blocks }: Card, rank?: number): string[] {
  const marker = rank === undefined ? '' : `${rank}. `;
  const lines = [marker + textOf(title), ...indented(marker.length || 2, blocks.flatMap(linesOf))];
  return rank !== undefined && rank > 1 ? ['', ...lines] : lines;
}

function linesOf(block: Block): string[] {
  switch (block.type) {
    case 'paragraph':
      return [textOf(block.text)];
    case 'section':
    case 'callout': {
      const description =
        block.type === 'section' && block.description ? [styled('dim', block.description)] : [];
      return [
        '',
        styled('bold', block.title),
        ...indented(2, [...description, ...block.blocks.flatMap(linesOf)]),
      ];
    }
    case 'fold':
    case 'columns':
    case 'picture':
      return block.blocks.flatMap(linesOf);
    case 'bullets':
      return block.items.map((text) => `- ${textOf(text)}`);
    case 'pairs':
      return withLeftOut(columns(block.items), block);
    case 'cards':
      return withLeftOut(
        block.items.flatMap((card, at) => cardLines(card, block.isRanked ? at + 1 : undefined)),
        block,
      );
    case 'table': {
      const header = block.columns.map((column): Span => ({
        type: 'strong',
        text: column.header.toUpperCase(),
      }));
      return withLeftOut(columns([header, ...block.items]), block);
    }
    case 'code': {
      const lines = block.code.split('\n');
      return block.language === 'sh'
        ? lines.map((line) => styled('cyan', line))
        : indented(
            2,
            lines.map((line) => styled('dim', line)),
          );
    }
    case 'quote':
      return [printable(block.text)];
  }
}

/** For `printLines`. */
export function documentLines({ title, lead, blocks }: Doc): string[] {
  return [paint('bold', textOf(title)), ...indented(2, lead.map(textOf)), ...blocks.flatMap(linesOf)];
}
