// A card's link logs its child in, so the next child on this tablet must not reach it with Back.
history.replaceState(null, "", document.currentScript.dataset.address);
// A browser may also bring the page back as it was left, with its button.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
