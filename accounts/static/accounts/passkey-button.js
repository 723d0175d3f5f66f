// Offers a form's passkey button where it can work.
if (Passkeys.areAvailable) {
  for (const part of document.querySelectorAll("[data-with-passkeys]")) part.hidden = false;
  for (const part of document.querySelectorAll("[data-without-passkeys]")) part.hidden = true;
  Passkeys.beforeSending(async () => {
    const answer = await Passkeys.prepare();
    if (!answer.code) return Passkeys.prompt(answer);
    Passkeys.tell(answer.message);
    return false;
  });
}
