// Keeps this device's alerts going after a new log-in or password, and when the browser has changed or dropped its
// subscription without telling the service worker.
(async ({ deviceUrl, login }) => {
  if (window.Notification?.permission !== "granted") return;
  const storageKey = `tessera-push-${document.body.dataset.account}`;
  const { pushManager } = await navigator.serviceWorker.ready;
  const current = (await pushManager.getSubscription())?.endpoint;
  const stored = JSON.parse(localStorage.getItem(storageKey)) ?? {};
  if (stored.endpoint === current && (!current || stored.login === login)) return;
  const { endpoint, reply } = await storeSubscription(pushManager, deviceUrl, { renews: stored.endpoint ?? "" });
  // 404 says that the player has removed this device, so there is no use in asking again.
  if (reply.ok || reply.status === 404) localStorage.setItem(storageKey, JSON.stringify({ endpoint, login }));
  if (reply.ok) document.dispatchEvent(new CustomEvent("push:renewed"));
})(document.getElementById("notices-refresh").dataset).catch(() => {}); // The next page tries again.
