// Keeps the text of each [data-unsent] field on this device until it is sent, for the account that typed it alone.
const Unsent = {};

(() => {
  const PREFIX = "tessera-unsent ";
  const SENT_KEY = "tessera-sent-form";
  const LIFETIME_MS = 7 * 24 * 3600 * 1000;
  const { account } = document.body.dataset;
  const ownPrefix = `${PREFIX}${account} `;
  const formKey = (form) => {
    const { pathname, search } = new URL(form.getAttribute("action") ?? "", location);
    return `${ownPrefix}${pathname}${search} `;
  };
  // A form's `data-subject` tells apart two matches that have had one address, as after a restore.
  const fieldKey = ({ form, name }) => formKey(form) + name + (form.dataset.subject ?? "");

  // Storage can be switched off, or full.
  function withStorage(work) {
    try {
      return work();
    } catch {
      return undefined;
    }
  }

  function forget(isUnwanted) {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX) && isUnwanted(key)) localStorage.removeItem(key);
  }

  Unsent.read = (field) => withStorage(() => JSON.parse(localStorage.getItem(fieldKey(field))));

  // `more` is stored beside the text, and read back with it.
  Unsent.keep = (field, more) => withStorage(() => {
    if (!field.value && !more) localStorage.removeItem(fieldKey(field));
    else if (account) localStorage.setItem(fieldKey(field), JSON.stringify({ ...more, text: field.value, at: Date.now() }));
  });

  // A visitor's page erases only old texts, as a player whose session has ended may be about to log in again.
  withStorage(() => {
    forget((key) => (account && !key.startsWith(ownPrefix)) || Date.now() - JSON.parse(localStorage.getItem(key)).at > LIFETIME_MS);
    if (!document.cookie.split("; ").includes("form_accepted=1")) return;
    document.cookie = "form_accepted=; path=/; max-age=0";
    // A form whose session had ended is redirected too, but to a visitor's page.
    const sent = sessionStorage.getItem(SENT_KEY);
    if (account && sent) forget((key) => key.startsWith(sent));
  });

  for (const field of document.querySelectorAll("[data-unsent]")) field.value ||= Unsent.read(field)?.text ?? "";
  addEventListener("input", ({ target }) => "unsent" in target.dataset && Unsent.keep(target));
  addEventListener("pagehide", () => withStorage(() => {
    if (Sending.sent?.matches("[data-logs-out]")) forget(() => true);
    sessionStorage.setItem(SENT_KEY, Sending.sent ? formKey(Sending.sent) : "");
  }));
})();
