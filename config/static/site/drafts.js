// Keeps what was typed or chosen in a page's forms when a script reloads the page, or sends it to log in.
const Drafts = {};

(() => {
  const KEY = "tessera-drafts";
  const NAVIGATION_TIMEOUT_MS = 15000;
  const address = () => location.pathname + location.search;
  const fields = () => [...document.querySelectorAll("input[name]:not([type=hidden]), textarea[name], select[name]")];
  const isCheckable = ({ type }) => type === "checkbox" || type === "radio";
  const cannotBeKept = ({ type, value }) => value && (type === "password" || type === "file");
  // The name, and the index among fields of that name: the reloaded page may have other fields.
  const fieldKey = (field) => `${field.name} ${fields().filter(({ name }) => name === field.name).indexOf(field)}`;
  let navigatingUntil = 0;

  function wasChanged(field) {
    if (field.options) return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
    return isCheckable(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  // What was saved for this page. Storage can be switched off.
  function read() {
    try {
      const saved = JSON.parse(sessionStorage.getItem(KEY));
      return saved.address === address() ? saved.values : {};
    } catch {
      return {};
    }
  }

  function write(values) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ address: address(), values }));
      return true;
    } catch {
      return false;
    }
  }

  // False if something typed would be lost.
  Drafts.save = () => {
    // A dice word is made afresh for every page.
    const changed = fields().filter((field) => wasChanged(field) && !cannotBeKept(field) && !("diceWord" in field.dataset));
    const values = changed.map((field) => [fieldKey(field), isCheckable(field) ? field.checked : field.value]);
    return !changed.length || write({ ...read(), ...Object.fromEntries(values) });
  };

  // Does nothing if that would lose text, or cancel a navigation that is under way.
  Drafts.reload = () => {
    if (performance.now() > navigatingUntil && !fields().some(cannotBeKept) && Drafts.save()) location.reload();
  };

  // A value whose field is missing stays saved, as the field may be back after logging in.
  document.addEventListener("DOMContentLoaded", () => {
    const values = read();
    if (!Object.keys(values).length) return;
    for (const field of fields()) {
      if (!(fieldKey(field) in values)) continue;
      field[isCheckable(field) ? "checked" : "value"] = values[fieldKey(field)];
      field.dispatchEvent(new Event("input", { bubbles: true }));
      delete values[fieldKey(field)];
    }
    write(values);
  });
  // Safari on iOS fires no beforeunload. A download fires it without leaving the page, hence the time limit.
  for (const name of ["beforeunload", "submit"]) {
    addEventListener(name, ({ defaultPrevented }) => defaultPrevented || (navigatingUntil = performance.now() + NAVIGATION_TIMEOUT_MS));
  }
  addEventListener("pageshow", () => (navigatingUntil = 0));
})();
