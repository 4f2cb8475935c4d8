// What the page says around the picture. Names and messages come from files, so they are only
// ever set as text.
import type { Notice, State } from '../engine.js';

const progress = document.querySelector('progress')!;
const count = document.querySelector('#count')!;
const notices = document.querySelector('#notices')!;

export function showState(state: State): void {
  document.body.dataset.state = state.loading ? 'loading' : state.busy ? 'busy' : 'still';
  if (state.progress > 0) progress.value = state.progress;
  else progress.removeAttribute('value');
  const text = state.splats > 0 ? `${state.splats.toLocaleString('en')} splats` : '';
  if (count.textContent !== text) count.textContent = text;
}

export function showNotice({ kind, message }: Notice): void {
  const notice = document.createElement('p');
  notice.className = kind;
  notice.textContent = message;
  const dismiss = document.createElement('button');
  dismiss.setAttribute('aria-label', 'Dismiss');
  dismiss.addEventListener('click', () => notice.remove());
  notice.append(dismiss);
  notices.append(notice);
}

export function showFailureToStart(message: string): void {
  document.body.dataset.state = 'failed';
  showNotice({ kind: 'error', message });
}

export function clearNotices(): void {
  notices.replaceChildren();
}
