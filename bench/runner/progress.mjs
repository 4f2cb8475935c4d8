// Progress goes to stderr, so that stdout holds the report alone.
export function progress(text) {
  console.error(`[${process.uptime().toFixed(0).padStart(4)} s] ${text}`);
}
