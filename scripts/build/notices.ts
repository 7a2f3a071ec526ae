import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT } from './root.ts';

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly licenses?: readonly { readonly type: string }[];
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The folders, from the root, of the packages that these bundled files belong to. */
export function packagesOf(files: readonly string[]): string[] {
  const paths = files.map((file) => relative(ROOT, file.replace('\0', '')).replaceAll('\\', '/'));
  return [...new Set(paths.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []))];
}

function notice(folder: string): string {
  const read = (name: string): string => readFileSync(join(ROOT, folder, name), 'utf8').trim();
  const { name, version, license, licenses } = JSON.parse(read('package.json')) as Manifest;
  const names = readdirSync(join(ROOT, folder)).toSorted();
  const texts = names.filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file)).map(read);
  // A few packages keep their licence at the end of the README.
  const readme = names.filter((file) => /^readme/i.test(file)).map(read);
  const section = readme.flatMap((text) => /^#* *licen[cs]e\b[\s\S]*/im.exec(text) ?? []);
  const title = `${name} ${version} (${license ?? licenses?.map(({ type }) => type).join(', ') ?? 'see below'})`;
  return [title, ...(texts.length > 0 ? texts : section)].join('\n\n');
}

export function thirdPartyNotices(folders: readonly string[]): string {
  const notices = [...new Set(folders.map(notice))].toSorted();
  const parts = ['taintmap is bundled with these packages, each under its own licence.', ...notices];
  return `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
