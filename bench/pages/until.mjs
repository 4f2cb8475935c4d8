const { port1, port2 } = new MessageChannel();

// Resolves once `condition` holds. Sleeping between looks leaves the cores to the workers. A timer that
// is set from a timer waits at least 4 ms, so each is set from a message.
export async function until(condition, ms = 20) {
  while (!condition()) {
    await new Promise((resolve) => {
      port1.onmessage = () => setTimeout(resolve, ms);
      port2.postMessage(null);
    });
  }
}
