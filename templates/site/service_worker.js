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

// Null if the site itself gave no answer. Its own error pages have this header, and a proxy's do not.
async function answerTo(event) {
  try {
    const response = (await event.preloadResponse) ?? (await fetch(event.request));
    return response.status > 501 && !response.headers.has("Content-Security-Policy") ? null : response;
  } catch {
    return null;
  }
}

function offlinePage() {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(SITE.offlinePage, { status: 503, headers });
}

// A 204 leaves the browser on the form's page, with all that was typed. sending.js then tells the player.
function stayOnForm({ signal }) {
  // A second press aborts the first request, and has its own answer.
  if (!signal.aborted) new BroadcastChannel("unanswered-form").postMessage(null);
  return new Response(null, { status: 204 });
}

addEventListener("fetch", (event) => {
  const { mode, method, referrer } = event.request;
  if (mode !== "navigate") return;
  if (method === "GET") event.respondWith(answerTo(event).then((response) => response ?? offlinePage()));
  // Only our own forms: sent from here, another site's could pass for ours.
  else if (referrer.startsWith(registration.scope)) event.respondWith(answerTo(event).then((response) => response ?? stayOnForm(event.request)));
});

{% include "notifications/service_worker.js" %}
