/** Between the two nearest samples. */
function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  return sorted[Math.floor(place)] * (1 - (place % 1)) + sorted[Math.ceil(place)] * (place % 1);
}

export const median = (samples) => quantile(samples, 0.5);

export function summarize(samples) {
  return { median: median(samples), p99: quantile(samples, 0.99), samples };
}
