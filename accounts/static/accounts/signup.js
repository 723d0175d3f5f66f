// Switches the sign-up form between a passkey and a password, and checks the name before the form is sent.
(() => {
  const { form } = Passkeys;
  const { username, password1, credential } = form.elements;
  const [byPasskey, byPassword, passkeyButton, nameProblem, nameError, suggestion] = [
    "by-passkey", "by-password", "use-passkey", "name-problem", "name-error", "suggestion",
  ].map((id) => document.getElementById(id));
  // The suggestion appears under the finger, or takes the focus, and a name cannot be changed.
  const SLIP_MS = 500;
  let suggestedAt = 0;

  function choose(way) {
    const isPasskey = way === "passkey";
    byPasskey.hidden = !isPasskey;
    byPassword.hidden = byPassword.disabled = isPasskey;
    // Enter presses a form's first submit button, even a hidden one.
    passkeyButton.type = isPasskey ? "submit" : "button";
    credential.value = "";
  }

  function showNameProblem({ message, params }) {
    nameError.textContent = message;
    suggestion.value = params.suggestion;
    suggestion.textContent = suggestion.dataset.text.replace("{}", params.suggestion);
    suggestion.hidden = !params.suggestion;
    nameProblem.hidden = false;
    suggestedAt = performance.now();
    username.setAttribute("aria-invalid", "true");
    (params.suggestion ? suggestion : username).focus();
  }

  function clearNameProblem() {
    nameProblem.hidden = true;
    username.removeAttribute("aria-invalid");
    username.parentElement.querySelector(".errorlist")?.remove();
  }

  Passkeys.beforeSending(async () => {
    const isPasskey = byPassword.hidden;
    const name = username.value;
    // `next` may be the invitation that lets them sign up.
    const next = form.elements.next?.value ?? "";
    const answer = await Passkeys.prepare({ username: name, next, ...(isPasskey && { passkey: "on" }) });
    if (name !== username.value || isPasskey !== byPassword.hidden) return false;
    if (answer.code === "bad_name") {
      showNameProblem(answer);
      return false;
    }
    // The form's own answer explains any other refusal, and sending.js waits for a lost connection.
    if (!isPasskey) return true;
    if (!answer.code) return Passkeys.prompt(answer);
    Passkeys.tell(answer.message);
    return false;
  });

  username.addEventListener("input", clearNameProblem);
  suggestion.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  suggestion.addEventListener("click", (event) => {
    if (event.timeStamp - suggestedAt < SLIP_MS) return;
    username.value = suggestion.value;
    clearNameProblem();
    form.querySelector("[type=submit]").focus();
    form.requestSubmit();
  });

  if (!Passkeys.areAvailable) return;
  for (const button of form.querySelectorAll("[data-way]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      choose(button.dataset.way);
      Passkeys.tell("");
      const next = byPassword.hidden ? passkeyButton : password1;
      (username.value ? next : username).focus();
    });
  }
  // A computer with no screen lock or fingerprint reader would ask for a phone or a security key.
  PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable().then((hasOwn) => {
    if (hasOwn && !("byPassword" in form.dataset) && !password1.value) choose("passkey");
  }, () => {});
})();
