// Keeps what was typed or chosen in a page's forms while it is reloaded, or sent to log in. It lasts in this tab only.
const Drafts = {};

(() => {
  const { account } = document.body.dataset;
  const PREFIX = "tessera-drafts ";
  const KEY = PREFIX + account;
  const NAVIGATION_TIMEOUT_MS = 15000;
  const address = () => location.pathname + location.search;
  const fields = () => [...document.querySelectorAll("input[name]:not([type=hidden]), textarea[name], select[name]")];
  const isCheckable = ({ type }) => type === "checkbox" || type === "radio";
  const cannotBeKept = ({ type, value }) => value && (type === "password" || type === "file");
  // The name, and the index among fields of that name: the reloaded page may have other fields. unsent.js explains the subject.
  const fieldKey = (field) => `${field.name} ${fields().filter(({ name }) => name === field.name).indexOf(field)} ${field.form?.dataset.subject ?? ""}`;
  // A dice word is made afresh for every page.
  const changedFields = () => fields().filter((field) => wasChanged(field) && !cannotBeKept(field) && !("diceWord" in field.dataset));
  let navigatingUntil = 0;
  let isLeftByScript = false;

  function wasChanged(field) {
    if (field.options) return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
    return isCheckable(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  // What this account's last page saved, if it had this address. Storage can be switched off.
  function take() {
    try {
      const saved = JSON.parse(sessionStorage.getItem(KEY));
      // A visitor's page leaves a player's drafts, as the player may be about to log in again.
      for (const key of Object.keys(sessionStorage)) if (account ? key.startsWith(PREFIX) : key === KEY) sessionStorage.removeItem(key);
      return saved.address === address() ? saved.values : {};
    } catch {
      return {};
    }
  }

  function write(changed) {
    const values = Object.fromEntries(changed.map((field) => [fieldKey(field), isCheckable(field) ? field.checked : field.value]));
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ address: address(), values }));
      return true;
    } catch {
      return !changed.length;
    }
  }

  // False if something typed would be lost.
  Drafts.save = () => (isLeftByScript = write(changedFields()));

  // Does nothing if that would lose text, or cancel a form or a navigation that is under way.
  const leaveBy = (navigate) => {
    if (performance.now() > navigatingUntil && !Sending.waiting && !fields().some(cannotBeKept) && Drafts.save()) navigate();
  };
  Drafts.reload = () => leaveBy(() => location.reload());
  // For the answer to a form, which a reload would send again.
  Drafts.reopen = () => leaveBy(() => location.replace(address()));

  // When the player reloads, only forms with typed text are kept: a page of settings should show what is stored.
  // A visitor's are not kept, as the next visitor may be someone else.
  addEventListener("pagehide", () => {
    if (isLeftByScript || !account) return;
    const unsent = changedFields().filter(({ form }) => form?.method === "post" && form !== Sending.sent);
    const typedIn = unsent.filter((field) => !field.options && !isCheckable(field)).map(({ form }) => form);
    write(Sending.sent?.matches("[data-logs-out]") ? [] : unsent.filter(({ form }) => typedIn.includes(form)));
  });

  document.addEventListener("DOMContentLoaded", () => {
    const values = take();
    for (const field of Object.keys(values).length ? fields() : []) {
      if (!(fieldKey(field) in values)) continue;
      field[isCheckable(field) ? "checked" : "value"] = values[fieldKey(field)];
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  // Safari on iOS fires no beforeunload. A download fires it without leaving the page, hence the time limit.
  for (const name of ["beforeunload", "submit", "form:sent"]) {
    addEventListener(name, ({ defaultPrevented }) => defaultPrevented || (navigatingUntil = performance.now() + NAVIGATION_TIMEOUT_MS));
  }
  addEventListener("pageshow", () => ([navigatingUntil, isLeftByScript] = [0, false]));
})();
