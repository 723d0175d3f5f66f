// Requests that a page makes in the background. A failed one never replaces anything on the page.
const Requests = {};

(() => {
  const TIMEOUT_MS = 15000;
  const RETRY_MS = 5000;
  const HEADERS = { "HX-Request": "true", "X-Generation": document.body.dataset.generation };

  // Once the session has ended, a request is redirected to the log-in page. Send the whole page there.
  function followToLogIn(address) {
    const { pathname } = new URL(address, location);
    if (!pathname.startsWith("/accounts/")) return false;
    Drafts.save();
    location.assign(`${pathname}?${new URLSearchParams({ next: location.pathname + location.search })}`);
    return true;
  }

  // Always resolves. `status` is 0 if no answer came, and `message` is a sentence that the server sent instead of a page.
  async function send(url, options) {
    try {
      const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.timeout?.(TIMEOUT_MS), ...options });
      const { ok, status, headers } = response;
      const text = await response.text();
      if (headers.has("HX-Refresh")) Drafts.reload();
      const message = headers.get("Content-Type")?.startsWith("text/plain") ? text : "";
      if (!followToLogIn(headers.get("HX-Redirect") ?? response.url)) return { ok, status, headers, text, message };
    } catch {
      // The network failed, or took too long.
    }
    return { ok: false, status: 0, headers: new Headers(), text: "", message: "" };
  }

  Requests.get = (url, query) => send(query ? `${url}?${new URLSearchParams(query)}` : url);

  Requests.post = (url, fields) => {
    const token = JSON.parse(document.body.getAttribute("hx-headers"))["X-CSRFToken"];
    return send(url, { method: "POST", body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: token }) });
  };

  let hideTimer;
  Requests.showFailure = () => {
    const notice = document.getElementById("request-failed");
    notice.hidden = false;
    clearTimeout(hideTimer);
    hideTimer = setTimeout(() => (notice.hidden = true), 6000);
  };

  // Not htmx:beforeSwap, which fires on the request's target, and so is lost if that has left the page.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (followToLogIn(event.detail.xhr.responseURL)) event.preventDefault();
  });

  // The player is told when their own request fails. One that a script started is retried.
  const retries = new Map();
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
      const cause = requestConfig.triggeringEvent;
      if (!cause) return;
      if (!(cause instanceof CustomEvent)) return Requests.showFailure();
      if (xhr.status && xhr.status !== 429 && xhr.status < 500) return;
      clearTimeout(retries.get(cause.type));
      retries.set(cause.type, setTimeout(() => htmx.trigger(cause.target, cause.type), RETRY_MS));
    });
  }
})();
