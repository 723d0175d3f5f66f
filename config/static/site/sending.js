// Keeps a form on its page while the site is out of reach, and sends it once the site answers again.
// `waiting` is the form that is held back, and `sent` the one that is on its way.
const Sending = { waiting: null, sent: null };

(() => {
  const RETRY_MS = 3000;
  // Any later, the player may have gone, and a form can start a live match.
  const MAX_WAIT_MS = 2 * 60 * 1000;
  const notices = document.getElementById("sending");
  // Rises with each change of state, which ends the wait that was under way.
  let turn = 0;
  let wasUnanswered = false;

  function enter(state, form = null) {
    turn++;
    Object.assign(Sending, { waiting: state === "waiting" ? form : null, sent: state === "sent" ? form : null });
    show(state === "waiting" ? "" : state);
    if (state === "sent") dispatchEvent(new Event("form:sent"));
  }

  function show(state) {
    for (const notice of notices.children) notice.hidden = notice.dataset.state !== state;
  }

  // What was pressed is sent as it was then, even if an update has since replaced the form.
  function copyOf(form, submitter) {
    const fields = new FormData(form);
    if (submitter?.name) fields.append(submitter.name, submitter.value);
    const copy = Object.assign(document.createElement("form"), { method: "post", enctype: form.enctype, hidden: true });
    copy.action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    copy.addEventListener("formdata", ({ formData }) => fields.forEach((value, name) => formData.append(name, value)));
    return copy;
  }

  async function sendWhenReachable(form, submitter) {
    enter("waiting", form);
    const [ownTurn, copy, limit] = [turn, copyOf(form, submitter), Date.now() + MAX_WAIT_MS];
    while (ownTurn === turn) {
      const { ok } = await Requests.get(notices.dataset.probe);
      if (ownTurn !== turn) return;
      if (Date.now() > limit) return enter("not-sent");
      if (ok) {
        enter("sent", form);
        return document.body.appendChild(copy).submit();
      }
      show("waiting");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (navigator.onLine && !document.querySelector("#live[data-state=lost]")) return enter("sent", form);
    event.preventDefault();
    sendWhenReachable(form, event.submitter);
  });
  // The player is changing the form, and will press its button again.
  addEventListener("input", ({ target }) => Sending.waiting && target.form === Sending.waiting && enter("not-sent"));
  // The service worker has kept the page. The form may have arrived, so only the player sends it again.
  new BroadcastChannel("unanswered-form").addEventListener("message", () => {
    if (!Sending.sent) return;
    wasUnanswered = true;
    enter("unanswered");
  });
  // With this, config/forms/once.py knows the form again for longer.
  addEventListener("formdata", ({ formData }) => wasUnanswered && formData.has("once") && formData.set("unanswered", "on"));
  notices.addEventListener("click", () => Sending.waiting || enter(""));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    wasUnanswered = false;
    enter("");
  });
})();
