import {
  boolYaml11Tag,
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  mergeTag,
  parseEvents,
  YAMLException,
  type Event,
} from 'js-yaml';
import { formatCount } from '@taintmap/core';
import { LIMITS } from '../limits.ts';
import { broken, overLimit, tooDeep } from '../refusals.ts';
import type { Located } from './document.ts';
import { lineFinder } from './positions.ts';

/** Kubernetes reads bare `yes` and `on` as booleans, and leaves timestamps as text. */
const SCHEMA = CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag);

function likelyRemedy(text: string): string | undefined {
  if (text.includes('\u00A0'))
    return 'It has non-breaking spaces, as text copied from a web page does. Replace them with plain ones.';
  return text.includes('{{')
    ? 'If it is a template, render it first: helm template CHART | taintmap lint -f -'
    : undefined;
}

export interface YamlDocument extends Located {
  readonly hasAnchors: boolean;
}

/** How many values the aliases stand for. An alias inside its own anchor stands for no end of them. */
function aliasedValues(text: string, events: readonly Event[]): { count: number; hasAnchors: boolean } {
  const sizes = new Map<string, number>();
  const open: { anchor: string; start: number }[] = [];
  let [total, count] = [0, 0];
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed?.anchor) sizes.set(closed.anchor, total - closed.start);
      continue;
    }
    const anchor = event.anchorStart < 0 ? '' : text.slice(event.anchorStart, event.anchorEnd);
    const size = event.type === EVENT_ID.ALIAS ? (sizes.get(anchor) ?? 0) : 1;
    if (event.type === EVENT_ID.ALIAS) count += size;
    else if (anchor) sizes.set(anchor, event.type === EVENT_ID.SCALAR ? 1 : Infinity);
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE)
      open.push({ anchor, start: total });
    if (count > LIMITS.aliasValues) break;
    total += size;
  }
  return { count, hasAnchors: sizes.size > 0 };
}

/** `lineAt` turns a line of `text`, from 0, into a line of the file. */
export function parseYaml(file: string, text: string, lineAt: (line: number) => number): YamlDocument {
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.nesting });
    const { count, hasAnchors } = aliasedValues(text, events);
    if (count > LIMITS.aliasValues) {
      const most = formatCount(LIMITS.aliasValues);
      throw overLimit(file, lineAt(0), `its YAML aliases expand to over the limit of ${most} values`);
    }
    // As in kubectl, the last of two equal keys wins.
    const options = { source: text, schema: SCHEMA, json: true, maxTotalMergeKeys: LIMITS.aliasValues };
    const [value, ...more] = constructFromEvents(events, options);
    // Documents are told apart by lines, so only another kind of line end brings several here.
    if (more.length > 0)
      throw broken(file, lineAt(0), 'its lines end in CR alone', 'Save it with LF or CRLF.');
    const find = lineFinder(text, () => events);
    // The parser's strings are slices that would keep the whole text in memory, secrets and all.
    return {
      value: structuredClone(value),
      hasAnchors,
      line: lineAt(0),
      lineOf: (path) => lineAt(find(path)),
    };
  } catch (error) {
    // Aliases can nest values far deeper than the text does.
    if (error instanceof RangeError) throw tooDeep(file, lineAt(0));
    if (!(error instanceof YAMLException)) throw error;
    const line = lineAt(error.mark?.line ?? 0);
    if (error.reason.includes('maxDepth')) throw tooDeep(file, line);
    throw broken(file, line, `this is not valid YAML (${error.reason})`, likelyRemedy(text));
  }
}
