import { markdownBlock, markdownCode, markdownText } from '../../base/text/markdown.ts';
import { nameKey } from '../../model/object.ts';
import { leftOut, nodesInText, spansOf } from './build.ts';
import type { Block, Card, Doc, Items, Span, Text } from './document.ts';

function spanOf(span: Span): string {
  if (typeof span === 'string') return markdownText(span);
  switch (span.type) {
    case 'code':
      return markdownCode(span.text);
    case 'strong':
      return `**${markdownText(span.text)}**`;
    case 'muted':
    case 'badge':
      return markdownText(span.text);
    case 'badges':
      return markdownText(span.badges.map(({ text }) => text).join(', '));
    case 'object':
      return `${markdownText(span.object.kind)} ${markdownCode(nameKey(span.object.namespace, span.object.name))}`;
    case 'nodes':
      return nodesInText(span, markdownCode);
  }
}

function textOf(text: Text): string {
  return spansOf(text).map(spanOf).join('');
}

function item(marker: string, parts: readonly string[]): string {
  return `${marker} ${parts.join('\n\n').replaceAll(/\n(?=.)/g, `\n${' '.repeat(marker.length + 1)}`)}`;
}

/** Even inside code, a bar ends a cell. */
function row(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll(/(?<!\\)\|/g, String.raw`\|`)).join(' | ')} |`;
}

function listOf(lines: readonly string[], list: Items<unknown>): string[] {
  const more = leftOut(list);
  return more ? [lines.join('\n'), more] : [lines.join('\n')];
}

function cardOf({ title, blocks }: Card, marker: string): string {
  return item(marker, [textOf(title), ...blocks.flatMap(partsOf)]);
}

/** Blank lines go between the parts. */
function partsOf(block: Block): string[] {
  switch (block.type) {
    case 'paragraph':
      return [textOf(block.text)];
    case 'section':
    case 'callout': {
      const description = block.type === 'section' && block.description ? [textOf(block.description)] : [];
      return [`### ${textOf(block.title)}`, ...description, ...block.blocks.flatMap(partsOf)];
    }
    case 'fold':
    case 'columns':
    case 'picture':
      return block.blocks.flatMap(partsOf);
    case 'bullets':
      return [block.items.map((text) => `- ${textOf(text)}`).join('\n')];
    case 'pairs':
      return listOf(
        block.items.map(([term, text]) => `- ${textOf(term)}: ${textOf(text)}`),
        block,
      );
    case 'cards':
      return listOf(
        block.items.map((card, at) => cardOf(card, block.isRanked ? `${at + 1}.` : '-')),
        block,
      );
    case 'table': {
      const head = [block.columns.map(({ header }) => textOf(header)), block.columns.map(() => '---')];
      return listOf([...head, ...block.items.map((cells) => cells.map(textOf))].map(row), block);
    }
    case 'code':
      return [markdownBlock(block.code, block.language)];
    case 'quote':
      return [markdownBlock(block.text)];
  }
}

/** For a ticket or a pull request. */
export function toMarkdown({ title, lead, blocks }: Doc): string {
  return `${[`## ${textOf(title)}`, ...lead.map(textOf), ...blocks.flatMap(partsOf)].join('\n\n')}\n`;
}
