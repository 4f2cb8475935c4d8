// Resolves once `condition` holds. Sleeping between looks leaves the cores to the workers.
export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 4));
}
