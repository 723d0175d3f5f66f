// Saves the note a moment after each change, and when the page is left. Until then, this device keeps the text.
(() => {
  const PAUSE_MS = 800;
  const RETRY_MS = 5000;
  const form = document.getElementById("note");
  const outcome = document.getElementById("note-outcome");
  const { text: field, opened_at: openedAt } = form.elements;
  const page = openedAt.value;
  let timer;
  let queue = Promise.resolve();
  let isSaved = true;

  const keep = () => Unsent.keep(field, { page, openedAt: openedAt.value, isSaved });

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  function showSaved(text) {
    [field.defaultValue, isSaved] = [text, true];
    // Another tab may have kept a text since.
    if (Unsent.read(field)?.page === page) keep();
  }

  // One at a time, so that an older text never arrives last.
  function save(overwrite = "") {
    clearTimeout(timer);
    queue = queue.then(async () => {
      const text = field.value;
      const reply = await Requests.post(form.action, { ...Object.fromEntries(new FormData(form)), overwrite });
      if (text !== field.value) return; // The newer text has its own save.
      if (reply.ok || [409, 422].includes(reply.status)) outcome.innerHTML = reply.text;
      else {
        outcome.textContent = form.dataset.failed;
        saveIn(RETRY_MS);
      }
      if (reply.ok) showSaved(text);
    });
  }

  function changed() {
    form.closest("details")?.setAttribute("open", ""); // A text may have been put back.
    if (!outcome.querySelector(".notice")) outcome.textContent = "";
    isSaved = false;
    keep();
    saveIn(PAUSE_MS);
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(event.submitter?.value);
  });
  outcome.addEventListener("click", ({ target }) => {
    if (target.id !== "note-keep-other") return;
    field.value = outcome.querySelector("blockquote").textContent;
    field.focus();
    changed();
  });
  // A beacon is sent even if the page closes. The timer stays, to show the outcome if the player comes back.
  const saveAtOnce = () => isSaved || navigator.sendBeacon(form.action, new URLSearchParams(new FormData(form)));
  addEventListener("pagehide", saveAtOnce);
  document.addEventListener("visibilitychange", saveAtOnce);

  // This page may have been rendered before the last one's beacon arrived, or come from the browser's cache.
  const kept = Unsent.read(field);
  if (!kept || (kept.isSaved && kept.page !== page)) return;
  if (kept.text === field.value) return keep();
  // It carries on as the page on which the text was typed, so that the server takes neither for "another page".
  [field.value, openedAt.value] = [kept.text, kept.openedAt];
  changed();
})();
