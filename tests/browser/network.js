// A bad network, from a seed: it delays, drops, repeats and so reorders replies and pushed frames.
(seed) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const network = (window.network = { faulty: true, held: 0, faults: new Set(), shown: [] });
  const pause = async () => {
    network.held++;
    await new Promise((resolve) => setTimeout(resolve, random() < 0.5 ? 0 : random() * 300));
    network.held--;
  };
  // Each fault happens at its first chance, so that no run goes without it.
  const happens = (fault, odds) => network.faulty && (random() < odds || !network.faults.has(fault)) && network.faults.add(fault);

  const realFetch = fetch;
  window.fetch = async (...request) => {
    if (happens("request dropped", 0.1)) throw new TypeError("dropped");
    let response = await realFetch(...request);
    if (happens("request repeated", 0.15)) response = await realFetch(...request);
    await pause();
    if (happens("reply dropped", 0.2)) throw new TypeError("dropped");
    return response;
  };

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", async (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        if (happens("push dropped", 0.25)) return;
        for (let copies = happens("push repeated", 0.3) ? 2 : 1; copies--; ) {
          await pause();
          this.dispatchEvent(new MessageEvent("message", { data: event.data }));
        }
      });
    }
  };

  document.addEventListener("board:drawn", () => network.shown.push(Number(Board.root.dataset.revision)));
}
