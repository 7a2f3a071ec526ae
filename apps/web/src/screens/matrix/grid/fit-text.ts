import type { Taint } from '@taintmap/core';

/** Cut in the middle: generated names differ at their ends. */
export function shortened(text: string, most: number): string {
  const room = Math.floor(most);
  if (text.length <= room) return text;
  if (room < 2) return '';
  const head = Math.floor((room - 1) / 2);
  return `${text.slice(0, head)}…${text.slice(head + 1 - room)}`;
}

/** Breaks after a separator or before a capital, where one lies in the second half of the line. */
export function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const head = /^.*(?:[-./=_]|[a-z](?=[A-Z]))(?=.)/.exec(text.slice(0, width + 1))?.[0] ?? '';
  const cut = head.length >= width / 3 ? head.length : width;
  return [text.slice(0, cut), ...wrapped(text.slice(cut), width)];
}

/** A taint's key and value on a few lines. Where they do not fit, the key's domain is the first to go. */
export function taintLines({ key, value }: Taint, characters: number, mostLines: number): string[] {
  const width = Math.max(2, Math.floor(characters));
  const whole = value ? `${key}=${value}` : key;
  const lines = wrapped(whole, width);
  if (lines.length <= mostLines) return lines;
  const brief = wrapped(whole.replace(/^[^/=]*\//, '…/'), width);
  if (brief.length <= mostLines) return brief;
  return [...brief.slice(0, mostLines - 1), shortened(brief.slice(mostLines - 1).join(''), width)];
}

/** Nodes of one cluster share their domain, so it tells them apart least. */
export function nodeLabel(name: string, most: number): string {
  return shortened(name.length > most && !/^[\d.]+$/.test(name) ? (name.split('.')[0] ?? name) : name, most);
}

/** At most four characters: `999`, `12k`. */
export function briefCount(count: number): string {
  return count < 1000 ? String(count) : `${Math.round(count / 1000)}k`;
}
