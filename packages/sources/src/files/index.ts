export { layFilesOver } from './lay-files-over.ts';
export { openFiles, openUpload } from './open-files.ts';
export type { FileOptions } from './read-files.ts';
export type { Input } from './bytes/inputs.ts';
