// Shows the browser's passkey prompt for the page's [data-passkey] form, and puts the answer in its `credential`.
const Passkeys = { form: document.querySelector("form[data-passkey]") };

(() => {
  const { form } = Passkeys;
  const { credential } = form.elements;
  const problem = form.querySelector("[data-problem]");
  const TIMEOUT_MS = 15000;

  Passkeys.areAvailable = isSecureContext && location.hostname === form.dataset.host && webauthnJSON.supported();

  Passkeys.tell = (text) => Object.assign(problem, { textContent: text ?? "", hidden: !text });

  // The site's answer: a prompt's options, or a refusal with a `code` and a `message`.
  Passkeys.prepare = async (fields = {}) => {
    try {
      const response = await fetch(form.dataset.prepare, {
        method: "POST",
        body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value }),
        redirect: "manual",
        signal: AbortSignal.timeout?.(TIMEOUT_MS),
      });
      // The player has logged in or out elsewhere, or must reauthenticate. The page then leads the right way.
      if (response.type === "opaqueredirect") {
        location.reload();
        return { code: "reloading" };
      }
      return await response.json();
    } catch {
      return { code: "no_answer", message: problem.dataset.noAnswer };
    }
  };

  // True if the form now holds a passkey.
  Passkeys.prompt = async (options) => {
    const isNew = form.dataset.passkey === "create";
    try {
      credential.value = JSON.stringify(await (isNew ? webauthnJSON.create(options) : webauthnJSON.get(options)));
      return true;
    } catch ({ name }) {
      // Browsers do not say whether the prompt was cancelled, ran out of time or found nothing.
      if (!isNew) Passkeys.tell(problem.dataset.cancelled);
      else Passkeys.tell(name === "InvalidStateError" ? problem.dataset.exists : problem.dataset.notMade);
      return false;
    }
  };

  // Holds the form back until `getReady` answers true. A tap meanwhile does nothing.
  Passkeys.beforeSending = (getReady) => {
    let state = "idle";
    form.addEventListener("submit", async (event) => {
      // A second tap sends the same passkey again, which counts once. A new prompt would make a spare one.
      if (state === "ready" || credential.value) return;
      event.preventDefault();
      if (state === "busy") return;
      state = "busy";
      Passkeys.tell("");
      if (await getReady()) {
        state = "ready";
        form.requestSubmit();
      }
      state = "idle";
    });
  };

  // An answer works once, so Back must not bring it back.
  addEventListener("pageshow", () => (credential.value = ""));
})();
