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

{% include "notifications/service_worker.js" %}
