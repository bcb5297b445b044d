/** A folder that is dropped on the page. */

const MOST_ENTRIES = 2000;

export interface Folder {
  name: string;
  /** At any depth. It fails if there are too many. */
  files: Promise<File[]>;
}

/** It must be asked during the drop, and gives nothing unless that is of one folder. */
export function droppedFolder({ items }: DataTransfer): Folder | undefined {
  const entry = items.length === 1 ? items[0]?.webkitGetAsEntry() : null;
  return entry?.isDirectory ? { name: entry.name, files: filesIn(entry) } : undefined;
}

async function filesIn(folder: FileSystemEntry): Promise<File[]> {
  const [entries, files] = [[folder], [] as File[]];
  for (const entry of entries) {
    if (entry.isFile) files.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
    const reader = entry.isDirectory ? (entry as FileSystemDirectoryEntry).createReader() : undefined;
    while (reader) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) break;
      if (entries.push(...batch.filter(({ name }) => !name.startsWith("."))) > MOST_ENTRIES) throw new RangeError();
    }
  }
  return files;
}
