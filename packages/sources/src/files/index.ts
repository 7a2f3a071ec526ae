export { compareOpened, withSkippedFiles } from './compare.ts';
export { layFilesOver } from './lay-files-over.ts';
export { openFiles, openUpload } from './open-files.ts';
export { writeSnapshot } from './snapshot/write-snapshot.ts';
