// Files dropped anywhere on the page.

export function watchDrops(onFiles: (files: File[]) => void): void {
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
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) onFiles(files);
  });
}
