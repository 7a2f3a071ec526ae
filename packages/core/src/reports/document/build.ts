import type { FirstOf } from '../../base/grouping.ts';
import { counted, formatCount } from '../../base/text/phrases.ts';
import type { ObjectRef } from '../../model/object.ts';
import { ofOthers, sentence } from '../../wording/names.ts';
import type { Block, Items, Look, Span, Text } from './document.ts';

export const code = (text: string): Span => ({ type: 'code', text });
export const strong = (text: string): Span => ({ type: 'strong', text });
export const muted = (text: string): Span => ({ type: 'muted', text });
export const badge = (text: string, look: Look): Span => ({ type: 'badge', text, ...look });
export const named = (object: ObjectRef): Span => ({ type: 'object', object });

export function nodes(list: { readonly count: number; readonly names: readonly string[] }, few = 3): Span {
  return { type: 'nodes', count: list.count, names: list.names, few };
}

export function paragraph(text: Text, look?: Look): Block {
  return { type: 'paragraph', text, look };
}

/** Builders that give a list give an empty one where there is nothing to say, so they are spread without a test. */
export function section(
  title: string,
  blocks: readonly Block[],
  options: { readonly description?: string; readonly isFolded?: boolean } = {},
): Block[] {
  return blocks.length === 0 ? [] : [{ type: 'section', title, blocks, ...options }];
}

export function callout(title: string, look: Look, blocks: readonly Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ type: 'callout', title, look, blocks }];
}

export function bullets(label: string, items: readonly Text[]): Block[] {
  return items.length === 0 ? [] : [{ type: 'bullets', label, items }];
}

export function commands(label: string, lines: readonly string[]): Block[] {
  return lines.length === 0 ? [] : [{ type: 'code', label, language: 'sh', code: lines.join('\n') }];
}

export function whole<Item>(items: readonly Item[]): FirstOf<Item> {
  return { total: items.length, items };
}

export function spansOf(text: Text): readonly Span[] {
  return Array.isArray(text) ? (text as readonly Span[]) : [text as Span];
}

/** `and 3 more workloads`, where a list was cut short, or `and 2 workloads of other teams`. */
export function leftOut({
  total,
  items,
  hidden = 0,
  noun,
}: Omit<Items<unknown>, 'label'>): string | undefined {
  const more = total - hidden - items.length;
  const parts = [more > 0 && counted(more, `more ${noun}`), hidden > 0 && ofOthers(hidden, noun)].filter(
    Boolean,
  );
  if (parts.length === 0) return undefined;
  return items.length === 0 && more === 0 ? sentence(parts.join('')) : `and ${parts.join(', and ')}`;
}

/** Whether a larger limit would show more. */
export function isCutShort(blocks: readonly Block[]): boolean {
  return blocks.some((block) => {
    // These two have a fixed size.
    if (block.type === 'picture' && ['room', 'flows'].includes(block.picture.of)) return false;
    return 'total' in block
      ? block.total - (block.hidden ?? 0) > block.items.length
      : 'blocks' in block && isCutShort(block.blocks);
  });
}

/** Text cannot be opened for more, so it names more nodes than the page does. */
const FEW_IN_TEXT = 5;

export function nodesInText(
  { count, names, few }: Extract<Span, { type: 'nodes' }>,
  write: (name: string) => string,
): string {
  const shown = names.slice(0, Math.max(few, FEW_IN_TEXT));
  return (
    shown.map(write).join(', ') +
    (count > shown.length ? ` and ${formatCount(count - shown.length)} more` : '')
  );
}
