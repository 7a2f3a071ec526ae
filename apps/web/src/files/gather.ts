import { isPassedOver, mayHoldObjects } from '@taintmap/core';

/** A file that the user gave, by its path below what they dropped. */
export interface Given {
  readonly path: string;
  readonly content: Blob;
}

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function filesBelow(folder: FileSystemDirectoryEntry): Promise<Given[]> {
  const files: Given[] = [];
  for await (const entry of entriesOf(folder)) {
    if (isPassedOver(entry.name)) continue;
    if (entry.isDirectory) files.push(...(await filesBelow(entry as FileSystemDirectoryEntry)));
    else if (mayHoldObjects(entry.name)) {
      const content = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      files.push({ path: entry.fullPath.slice(1), content });
    }
  }
  return files;
}

export function fromFiles(files: Iterable<File>): Given[] {
  return [...files].map((content) => ({ path: content.name, content }));
}

export function fromText(text: string): Given[] {
  return [{ path: 'pasted text', content: new Blob([text]) }];
}

/** Call it while the event is being handled: afterwards the browser hides the items. */
export async function fromDrop({ items }: DataTransfer): Promise<Given[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory
      ? filesBelow(entry as FileSystemDirectoryEntry)
      : Promise.resolve(fromFiles(file ? [file] : []));
  });
  return (await Promise.all(dropped)).flat();
}
