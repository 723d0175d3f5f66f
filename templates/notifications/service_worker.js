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

{{ subscription_script|safe }}

addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(storeSubscription(registration.pushManager, "{% url 'alerts_device' %}", { renews: event.oldSubscription?.endpoint ?? "" }));
});
