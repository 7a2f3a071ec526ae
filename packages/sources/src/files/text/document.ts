import type { FieldPath } from '@taintmap/core/findings/defects';

/** A parsed value, and where it stands in its file. */
export interface Located {
  readonly value: unknown;
  readonly line: number;
  /** The line of a field, or of the nearest one above it that exists. Slow: it may parse the text again. */
  lineOf(path: FieldPath): number;
}

export interface DocumentSink {
  /** An entry of a list that is still being read. */
  item(item: Located): void;
  /** A whole document, without the entries that have gone to `item`. */
  document(document: Located): void;
  /** What kubectl printed on standard error. */
  complaint(text: string): void;
  /** The Helm template that the documents which follow were rendered from, if any. */
  template(path: string | undefined): void;
}
