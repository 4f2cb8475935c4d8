// The renderer for a cross-origin-isolated page, which sorts on pthreads.
export { default } from './mote-plain.js';
