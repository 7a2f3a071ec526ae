import type { FirstOf } from '../../base/grouping.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import type { Picture } from './picture.ts';

export type Tone = 'neutral' | 'accent' | 'danger' | 'warning' | 'success' | 'info' | 'timed';

/** Colour never stands alone, so the page draws the icon with it. */
export interface Look {
  readonly tone: Tone;
  readonly icon?:
    | 'alert'
    | 'ban'
    | 'check'
    | 'check-circle'
    | 'clock'
    | 'edit'
    | 'error'
    | 'help'
    | 'history'
    | 'lock'
    | 'node'
    | 'plus'
    | 'refresh';
}

/** Every string is plain text. Each renderer escapes it for its own medium. */
export type Span =
  | string
  | { readonly type: 'code' | 'strong' | 'muted'; readonly text: string }
  | ({ readonly type: 'badge'; readonly text: string } & Look)
  | { readonly type: 'badges'; readonly badges: readonly { readonly text: string; readonly tone: Tone }[] }
  | { readonly type: 'object'; readonly object: ObjectRef }
  /** The first few, each a link in the page. */
  | {
      readonly type: 'nodes';
      readonly count: number;
      readonly names: readonly string[];
      readonly few: number;
    };

export type Text = Span | readonly Span[];

export interface Card {
  readonly title: Text;
  readonly look?: Look;
  readonly blocks: readonly Block[];
  /** What to send to an administrator. The page offers to copy it. */
  readonly request?: Doc;
  /** The page offers to stage them. */
  readonly stage?: {
    readonly label: string;
    readonly edits: readonly { readonly nodes: readonly string[]; readonly changes: readonly Change[] }[];
  };
}

/** The first items of a list, with the length of the whole. */
export interface Items<Item> extends FirstOf<Item> {
  /** Names the list for a screen reader. */
  readonly label: string;
  /** What one item is, as in "3 more workloads". */
  readonly noun: string;
  /** The page shows this many until it is asked for the rest. */
  readonly few?: number;
}

export type Block =
  | { readonly type: 'paragraph'; readonly text: Text; readonly look?: Look }
  | {
      readonly type: 'section';
      readonly title: string;
      readonly description?: string;
      /** Detail that most readers will not need. The page starts it closed. */
      readonly isFolded?: boolean;
      readonly blocks: readonly Block[];
    }
  /** The page hides these behind the summary. Text has just the blocks. */
  | {
      readonly type: 'fold';
      readonly summary: string;
      readonly isOpen?: boolean;
      readonly blocks: readonly Block[];
    }
  | {
      readonly type: 'callout';
      readonly title: string;
      readonly look: Look;
      readonly blocks: readonly Block[];
    }
  /** Side by side where there is room. */
  | { readonly type: 'columns'; readonly blocks: readonly Block[] }
  | { readonly type: 'bullets'; readonly label: string; readonly items: readonly Text[] }
  | ({ readonly type: 'pairs' } & Items<readonly [term: Text, text: Text]>)
  | ({ readonly type: 'cards'; readonly isRanked?: boolean } & Items<Card>)
  | ({
      readonly type: 'table';
      /** `width` is the page's, in pixels or as a share. */
      readonly columns: readonly { readonly header: string; readonly width?: number | string }[];
    } & Items<readonly Text[]>)
  | { readonly type: 'code'; readonly label: string; readonly language: 'sh' | 'yaml'; readonly code: string }
  /** Another program's words. */
  | { readonly type: 'quote'; readonly text: string }
  /** The page draws it. Text has the blocks, which say the same. */
  | { readonly type: 'picture'; readonly picture: Picture; readonly blocks: readonly Block[] };

/** An answer, worded once for the terminal, Markdown and the page. */
export interface Doc {
  readonly title: Text;
  /** The answer in short. A screen shows this and the title in its own header. */
  readonly lead: readonly Text[];
  readonly blocks: readonly Block[];
}
