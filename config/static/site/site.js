// What every page needs. Each page also works without it.
(() => {
  // The server shows times in this zone unless the player has chosen another.
  function storeTimeZone() {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (zone) document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  }
  // The first use of Intl takes a slow phone over 100 ms, and only later pages need the cookie.
  (window.requestIdleCallback ?? setTimeout)(storeTimeZone);

  // Browsers allow it only over HTTPS or on localhost, and may refuse it in a private window.
  navigator.serviceWorker?.register(document.currentScript.dataset.worker).catch(() => {});

  // The next person to use this device must not see the last player's count or alerts. Browsers may refuse either call.
  function clearAlerts() {
    navigator.setAppBadge?.(0).catch(() => {});
    navigator.serviceWorker?.ready
      .then((registration) => registration.getNotifications())
      .then((alerts) => alerts.forEach((alert) => alert.close()), () => {});
  }
  if (document.body.dataset.account === "") clearAlerts();
  document.addEventListener("tessera:logged_out", clearAlerts);

  // Every form keeps the page's first `once` key, so that one refreshed between two presses is still handled once.
  const key = document.querySelector("[name=once]")?.value;
  const shareKey = () => document.querySelectorAll("[name=once]").forEach((field) => (field.value = key ?? field.value));
  shareKey();
  document.addEventListener("htmx:afterSwap", shareKey);

  const openMenus = () => document.querySelectorAll("details.menu[open]");
  document.addEventListener("click", (event) => {
    for (const menu of openMenus()) if (!menu.contains(event.target)) menu.open = false;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  // <button data-copy="id" data-copied="Copied" hidden> copies the field or text with that id.
  // <button data-share="id" hidden> opens the device's share sheet, which browsers offer only over HTTPS.
  const showButtons = () => {
    for (const button of document.querySelectorAll(navigator.share ? "[data-copy], [data-share]" : "[data-copy]")) button.hidden = false;
  };
  showButtons();
  document.addEventListener("htmx:load", showButtons);
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-share]");
    // Closing the sheet rejects, and so does a second tap.
    if (button) navigator.share({ url: document.getElementById(button.dataset.share).value }).catch(() => {});
  });
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    const source = button && document.getElementById(button.dataset.copy);
    if (!source) return;
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    // Browsers offer the clipboard only over HTTPS, and a site on a home network has none.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value ?? source.textContent);
    else if (!document.execCommand("copy")) return;
    button.textContent = button.dataset.copied;
  });
})();
