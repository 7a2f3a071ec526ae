import { mayHoldObjects, UserError } from '@taintmap/core';
import { zipSync } from 'fflate';
import { request } from '../api/request.ts';
import type { Given } from './gather.ts';

/** The server holds a zip in memory, so a larger one is worth the time that it takes to compress. */
const STORED_BYTES = 128 * 1024 ** 2;

/** An upload is one body, so several files travel as a zip. */
async function pack(files: readonly Given[]): Promise<Given> {
  const folder = files[0]?.path.split('/')[0] ?? '';
  const isOneFolder = files.every(({ path }) => path.startsWith(`${folder}/`));
  const entries: Record<string, Uint8Array> = {};
  for (const { path, content } of files) {
    // In an archive, only a file with a known ending is read. YAML's stands for any text.
    const name = isOneFolder ? path.slice(folder.length + 1) : path + (mayHoldObjects(path) ? '' : '.yaml');
    entries[name] = new Uint8Array(await content.arrayBuffer());
  }
  const size = files.reduce((sum, { content }) => sum + content.size, 0);
  return {
    path: isOneFolder ? folder : `${files.length} files`,
    content: new Blob([zipSync(entries, { level: size > STORED_BYTES ? 1 : 0 })]),
  };
}

/** Resolves to the ID of the new source. */
export async function upload(files: readonly Given[], signal: AbortSignal): Promise<string> {
  if (files.length === 0)
    throw new UserError(
      'invalid-input',
      'The folder holds no JSON, YAML or archive.',
      'Drop another, or make a dump.',
    );
  const { path, content } = files.length === 1 && files[0] ? files[0] : await pack(files);
  const { id } = await request('POST /uploads', { query: { name: path }, body: content, signal });
  return id;
}
