// The page's elements, and what it says. Names and messages come from files, so they stay text.
import '../mote.js';

export const find = <T extends Element = HTMLElement>(selector: string) =>
  document.querySelector<T>(selector)!;

export const viewer = document.querySelector('mote-viewer')!;

const notices = find('#notices');
const PASSING_MS = 2500;

/** Only one that is passing goes by itself. */
export function showNotice(kind: 'error' | 'warning' | 'passing', message: string): void {
  notices.querySelector('.passing')?.remove();
  const notice = Object.assign(document.createElement('p'), {
    className: kind,
    textContent: message,
  });
  const dismiss = document.createElement('button');
  dismiss.setAttribute('aria-label', 'Dismiss');
  dismiss.onclick = () => notice.remove();
  notice.append(dismiss);
  notices.append(notice);
  if (kind === 'passing') setTimeout(() => notice.remove(), PASSING_MS);
}

export const showFailure = (error: Error) => showNotice('error', error.message);
export const clearNotices = () => notices.replaceChildren();

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Flips a toggle button, and gives its new state. */
export function toggle(button: Element): boolean {
  const isOn = button.getAttribute('aria-pressed') !== 'true';
  button.setAttribute('aria-pressed', String(isOn));
  return isOn;
}

export const rounded = (numbers: readonly number[], digits: number) =>
  numbers.map((number) => Number(number.toFixed(digits)));
