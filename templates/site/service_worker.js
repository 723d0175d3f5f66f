// Shows alerts, and a plain page when the site is out of reach. It stores nothing, so it has nothing stale to serve.
const SITE = {{ site|safe }};

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, it then sends moves and scripts without starting this worker.
  const direct = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.addRoutes?.(direct).catch(() => {});
});

addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()]));
});

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const fromNetwork = async () => (await event.preloadResponse) ?? fetch(event.request);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  event.respondWith(fromNetwork().catch(() => new Response(SITE.offlinePage, { status: 503, headers })));
});

// Every push shows something, however old or unreadable: browsers end a subscription that shows nothing.
addEventListener("push", (event) => {
  let alert;
  try {
    alert = event.data.json();
  } catch {
    // It gets the fallback text.
  }
  const { title = SITE.fallbackText, text = "", path = "/", tag = "news", waiting } = alert ?? {};
  const options = { body: text, tag, renotify: true, icon: SITE.icon, badge: SITE.badge, data: { path } };
  const counted = waiting === undefined ? null : navigator.setAppBadge?.(waiting).catch(() => {});
  event.waitUntil(Promise.all([registration.showNotification(title, options), counted]));
});

async function showPage(path) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  return page ? page.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data.path));
});
