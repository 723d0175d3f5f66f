// Gives the site this browser's push subscription, and resolves to its endpoint and the site's reply.
// Pages and the service worker both use it. `fields.renews` is the endpoint that it takes the place of.
async function storeSubscription(pushManager, url, fields = {}) {
  const { key, csrf } = await (await fetch(url)).json();
  const subscription = (await pushManager.getSubscription()) ?? (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  const { endpoint, keys } = subscription.toJSON();
  const reply = await fetch(url, { method: "POST", body: new URLSearchParams({ endpoint, ...keys, ...fields, csrfmiddlewaretoken: csrf }) });
  return { endpoint, reply };
}
