import { printable } from './printable.ts';

/** Prose that stays prose in a ticket: no link, image, HTML, mention, heading or table cell can come of it. */
export function markdownText(text: string): string {
  return printable(text)
    .replaceAll(/[\\`*_[\]<>|~#&@$]|:(?=\/\/)|(?<=www)\./g, String.raw`\$&`)
    .replace(/^(\s*\d*)([-+.)=])(?=\s|$)/, String.raw`$1\$2`);
}

/** More backticks than the text has in a row, so that it cannot close them. */
function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function markdownCode(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = text.includes('`') ? ' ' : '';
  return `${fence}${pad}${printable(text)}${pad}${fence}`;
}

export function markdownBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return [fence + language, ...text.split('\n').map(printable), fence].join('\n');
}
