// Files and folders dropped anywhere on the page.

async function gather(entry: FileSystemEntry, files: Map<string, File>): Promise<void> {
  if (entry.isFile) {
    const file = new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    files.set(entry.fullPath.slice(1), await file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return;
    for (const child of some) await gather(child, files);
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<Map<string, File>> {
  // The items are gone once the event's handler returns.
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const files = new Map<string, File>();
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await gather(entry, files);
    else if (file) files.set(file.name, file);
  }
  return files;
}

/** The files are keyed by their paths. */
export function watchDrops(onDrop: (files: Promise<Map<string, File>>) => void): void {
  const showTarget = (shown: boolean) => document.body.classList.toggle('dropping', shown);

  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  document.addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) showTarget(false);
  });
  document.addEventListener('drop', (event) => {
    event.preventDefault();
    showTarget(false);
    if (event.dataTransfer?.types.includes('Files')) onDrop(droppedFiles(event.dataTransfer));
  });
}
