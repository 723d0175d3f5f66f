// Saves the note a moment after each change, and when the page is left.
(() => {
  const PAUSE_MS = 800;
  const form = document.getElementById("note");
  const outcome = document.getElementById("note-outcome");
  let timer;
  let queue = Promise.resolve();

  // One at a time, so that an older text never arrives last.
  function save(submitter) {
    clearTimeout(timer);
    timer = null;
    queue = queue.then(async () => {
      const fields = { ...Object.fromEntries(new FormData(form)), overwrite: submitter?.value ?? "" };
      const reply = await Requests.post(form.action, fields);
      if (reply.ok || [409, 422].includes(reply.status)) outcome.innerHTML = timer && reply.ok ? "" : reply.text;
      else outcome.textContent = form.dataset.failed;
    });
  }

  form.addEventListener("input", () => {
    form.closest("details")?.setAttribute("open", ""); // A draft has been put back.
    if (!outcome.querySelector(".notice")) outcome.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(event.submitter);
  });
  // A beacon is sent even if the page closes. The timer stays, to show the outcome if the player comes back.
  const saveAtOnce = () => timer && navigator.sendBeacon(form.action, new URLSearchParams(new FormData(form)));
  addEventListener("pagehide", saveAtOnce);
  document.addEventListener("visibilitychange", saveAtOnce);
})();
