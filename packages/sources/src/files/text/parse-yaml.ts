import { constructFromEvents, EVENT_ID, parseEvents, YAMLException, type Event } from 'js-yaml';
import { formatCount } from '@taintmap/core';
import { formatBytes, LIMITS } from '../limits.ts';
import { broken, fileOverLimit, tooDeep, type FileFault } from '../refusals.ts';
import type { Anchors } from './anchors.ts';
import { checkDensity } from './density.ts';
import type { Located } from './document.ts';
import { countLines } from './lines.ts';
import { lineFinder } from './positions.ts';
import { KNOWN_TAG, SCHEMA } from './yaml-schema.ts';

/** A long scalar counts as one value for each so many characters, since every alias copies it. */
const VALUE_LENGTH = 32;

/** The parser's own reasons can quote the text, which may be a secret, so each is put in fixed words. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^(unidentified alias|name of an alias|alias node)/, 'a value that starts with * names no anchor'],
  [/^tab characters/, 'a tab is used to indent'],
  [/^(bad|deficient) indentation/, "the indentation is wrong, or a value holds ': ' without quotes"],
  [/^(can not read a block mapping|expected ':'|a whitespace character)/, "a key lacks its ': '"],
  [/^(missed comma|expected the node content)/, 'a comma between brackets is missing or misplaced'],
  [/^(unknown escape|expected hexadecimal)/, 'a backslash between double quotes escapes nothing'],
  [/^(the stream contains|null byte|expected valid JSON)/, 'it holds a control character'],
  [/\btag\b/, 'a value that starts with ! is not of that type'],
];

/** `cause` is in our own words. */
export function invalidYaml(file: string, line: number, cause: string | undefined, text: string): FileFault {
  const problem = `this is not valid YAML${cause ? ` (${cause})` : ''}`;
  if (text.includes('\u00A0')) {
    const next =
      'It has non-breaking spaces, as text copied from a web page does. Replace them with plain ones.';
    return broken(file, line, problem, next);
  }
  if (!text.includes('{{')) return broken(file, line, problem);
  return broken(
    file,
    line,
    problem,
    'If it is a template, render it first: helm template CHART | taintmap lint -f -',
  );
}

/** How many values the aliases stand for. An alias inside its own anchor stands for no end of them. */
function aliasedValues(text: string, events: readonly Event[]): number {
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
    let size = 1;
    if (event.type === EVENT_ID.ALIAS) count += size = sizes.get(anchor) ?? 0;
    else if (event.type === EVENT_ID.SCALAR) {
      size += Math.floor((event.valueEnd - event.valueStart) / VALUE_LENGTH);
      if (anchor) sizes.set(anchor, size);
    } else {
      if (anchor) sizes.set(anchor, Infinity);
      open.push({ anchor, start: total });
    }
    if (count > LIMITS.aliasValues) break;
    total += size;
  }
  return count;
}

function dropUnknownTags(text: string, events: readonly Event[]): void {
  for (const event of events) {
    if (
      'tagStart' in event &&
      event.tagStart >= 0 &&
      !KNOWN_TAG.test(text.slice(event.tagStart, event.tagEnd))
    )
      event.tagEnd = event.tagStart + '!'.length;
  }
}

export interface YamlPart {
  readonly file: string;
  readonly text: string;
  /** Turns a line of `text`, from 0, into a line of the file. */
  readonly lineAt: (line: number) => number;
  /** Those of the document's earlier parts. */
  readonly anchors: Anchors;
  /** More parts follow, so this one's anchors are kept. */
  readonly hasMore: boolean;
}

type Alias = Extract<Event, { type: typeof EVENT_ID.ALIAS }>;

/**
 * The text is parsed after a list of the earlier anchors that it needs. Its events then move into that list,
 * followed by an alias for each anchor to keep, so that one construction gives them all.
 */
function joined(file: string, line: number, events: readonly Event[], hasMore: boolean): [Event[], Alias[]] {
  const start = events.findIndex(({ type }, index) => index > 0 && type === EVENT_ID.DOCUMENT);
  const own = events.slice(start + 1, -1);
  const aliases: Alias[] = [];
  for (const event of own) {
    // Documents are told apart by lines, so only another kind of line end brings several here.
    if (event.type === EVENT_ID.DOCUMENT)
      throw broken(file, line, 'its lines end in CR alone', 'Save it with LF or CRLF.');
    if (hasMore && event.type !== EVENT_ID.POP && event.type !== EVENT_ID.ALIAS && event.anchorStart >= 0)
      aliases.push({ type: EVENT_ID.ALIAS, anchorStart: event.anchorStart, anchorEnd: event.anchorEnd });
  }
  return [events.slice(0, start - 2).concat(own, aliases, events.slice(start - 2, start)), aliases];
}

/** Parses a YAML document, or one part of a long list. */
export function parseYaml({ file, text, lineAt, anchors, hasMore }: YamlPart): Located {
  const line = lineAt(0);
  const earlier = anchors.namedIn(text);
  const source = `[${earlier.map(({ name, json }) => `&${name} ${json},\n`).join('')}]\n---\n${text}`;
  const fileLine = (at: number): number => earlier[at]?.line ?? lineAt(Math.max(0, at - earlier.length - 2));
  checkDensity(file, line, source);
  try {
    const [events, aliases] = joined(file, line, parseEvents(source, { maxDepth: LIMITS.nesting }), hasMore);
    if (aliasedValues(source, events) > LIMITS.aliasValues) {
      const most = formatCount(LIMITS.aliasValues);
      throw fileOverLimit(file, line, `its YAML aliases expand to over the limit of ${most} values`);
    }
    if (source.includes('!')) dropUnknownTags(source, events);
    // As in kubectl, the last of two equal keys wins.
    const options = { source, schema: SCHEMA, json: true, maxTotalMergeKeys: LIMITS.aliasValues };
    const [values] = constructFromEvents(events, options) as [unknown[]];
    const find = lineFinder(source, () => events);
    for (const [index, { anchorStart, anchorEnd }] of aliases.entries()) {
      const at = earlier.length + 1 + index;
      anchors.set(source.slice(anchorStart, anchorEnd), values[at], fileLine(find([at])));
    }
    // The parser's strings are slices that would keep the whole text in memory, secrets and all.
    const value: unknown = structuredClone(values[earlier.length]);
    return { value, line, lineOf: (path) => fileLine(find([earlier.length, ...path])) };
  } catch (error) {
    // Aliases can nest values far deeper than the text does.
    if (error instanceof RangeError) throw tooDeep(file, line);
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark } = error;
    const at = fileLine(mark?.line ?? earlier.length);
    if (reason.startsWith('nesting exceeded')) throw tooDeep(file, at);
    if (anchors.isFull && reason.startsWith('unidentified alias')) {
      const most = formatBytes(LIMITS.anchorBytes);
      throw fileOverLimit(file, at, `the YAML anchors before this alias are over the limit of ${most}`);
    }
    // A template's {{ }} reads as a map whose key is a map, and the parser gives no place for that.
    const braces = reason.endsWith('complex keys') ? text.indexOf('{{') : -1;
    if (braces >= 0)
      throw invalidYaml(file, lineAt(countLines(text.slice(0, braces))), 'it holds {{ }}', text);
    throw invalidYaml(file, at, CAUSES.find(([words]) => words.test(reason))?.[1], text);
  }
}
