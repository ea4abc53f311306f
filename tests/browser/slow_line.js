// Hands the server's messages to the page one at a time, and the end of each run late, so that a
// half-drawn page lasts longer than Playwright waits between two looks. The lag has a limit, or a
// page that polls would fall ever behind.
const [GAP, GAP_BEFORE_END, LONGEST_LAG] = [20, 1500, 4000];
const SCRIPT_FINISHED = 6 << 3; // The tag of that field in Streamlit's ForwardMsg.

window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    let [line, due] = [Promise.resolve(), 0];
    this.addEventListener("message", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      const ends = new Uint8Array(event.data).at(-2) === SCRIPT_FINISHED;
      const now = performance.now();
      due = Math.min(Math.max(due, now) + (ends ? GAP_BEFORE_END : GAP), now + LONGEST_LAG);
      const elapsed = new Promise((resolve) => setTimeout(resolve, due - now));
      line = Promise.all([line, elapsed]).then(() =>
        this.dispatchEvent(new MessageEvent("message", { data: event.data })),
      );
    });
  }
};
