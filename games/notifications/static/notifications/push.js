// Turning Web Push on for this device: in the settings, or from the offer that follows a first move.
(() => {
  const READY_TIMEOUT_MS = 20000;
  const offer = document.getElementById("push-offer");
  const settings = document.getElementById("push-settings");
  const button = document.getElementById("push-on");
  const { url } = document.querySelector(".push-states").dataset;
  const failure = document.querySelector("p[data-push=failed]");

  function stateOfBrowser() {
    if (!isSecureContext) return "insecure";
    // Only Safari on iOS and iPadOS has `standalone`. It offers push once the site is on the Home Screen.
    if (!window.PushManager && (navigator.standalone === false || /iPhone|iPad/.test(navigator.userAgent))) return "install";
    if (!window.PushManager || !window.Notification || !navigator.serviceWorker) return "unsupported";
    return Notification.permission === "denied" ? "blocked" : "off";
  }

  function show(state) {
    for (const part of document.querySelectorAll("[data-push]")) part.hidden = !part.dataset.push.split(" ").includes(state);
  }

  // Resolves to the state that it leaves. A rejection may carry the server's reason.
  async function subscribe() {
    // First, since Safari asks only during a tap.
    if ((await Notification.requestPermission()) !== "granted") return stateOfBrowser();
    const timeout = new Promise((_, reject) => setTimeout(reject, READY_TIMEOUT_MS));
    const { pushManager } = await Promise.race([navigator.serviceWorker.ready, timeout]);
    await Requests.get(url); // Leads to the log-in page if the session has ended.
    // An old one may have ended, or be for the key of another site that had this address.
    await (await pushManager.getSubscription())?.unsubscribe();
    const { reply } = await Promise.race([storeSubscription(pushManager, url), timeout]);
    if (!reply.ok) throw { reason: reply.headers.get("Content-Type")?.startsWith("text/plain") && (await reply.text()) };
    return "on";
  }

  // Whether this player has had the offer in this browser. Without storage it could not be made only once.
  const offeredKey = `tessera-push-offered-${offer?.dataset.user}`;
  function isFirstOffer() {
    try {
      return !localStorage.getItem(offeredKey) && (localStorage.setItem(offeredKey, "yes"), true);
    } catch {
      return false;
    }
  }

  let subscribing = false;
  button.addEventListener("click", async () => {
    if (subscribing) return;
    button.ariaBusy = subscribing = true;
    const state = await subscribe().catch((error) => {
      failure.textContent = error?.reason || failure.dataset.text;
      return "failed";
    });
    button.ariaBusy = subscribing = false;
    show(state);
    if (button.hidden) document.getElementById("push-close")?.focus();
    if (state !== "on") return;
    if (settings) location.replace(settings.dataset.page);
    else localStorage.removeItem(offeredKey); // If these alerts ever stop, the offer is due again.
  });

  if (settings) {
    document.addEventListener("push:renewed", () => "stored" in settings.dataset || location.replace(settings.dataset.page));
    show(stateOfBrowser());
    // The site may still hold a subscription that the browser has dropped.
    if ("stored" in settings.dataset && stateOfBrowser() === "off") {
      show("on");
      navigator.serviceWorker.ready.then(({ pushManager }) => pushManager.getSubscription()).then((found) => found || show("off"));
    }
    return;
  }

  function makeOffer() {
    const turnIsOver = document.getElementById("to-next") && !("over" in Board.root.dataset);
    if (!turnIsOver || !["off", "install"].includes(stateOfBrowser()) || !isFirstOffer()) return;
    document.removeEventListener("board:played", makeOffer);
    show(stateOfBrowser());
    offer.hidden = false;
  }
  document.addEventListener("board:played", makeOffer);
  document.addEventListener("push:renewed", () => document.removeEventListener("board:played", makeOffer));
  document.getElementById("push-close").addEventListener("click", () => (offer.hidden = true));
  // The next turn needs the room.
  document.addEventListener("board:drawn", () => Board.root.dataset.choices && !subscribing && (offer.hidden = true));
})();
