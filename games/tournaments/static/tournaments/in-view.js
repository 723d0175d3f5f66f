// A part that renews itself does not ask while nobody can see it.
document.addEventListener("htmx:confirm", (event) => {
  const part = event.target;
  if (!part.matches("#tournament, [data-in-view]:has(section)")) return;
  const { top, bottom } = part.getBoundingClientRect();
  if (document.hidden || top > innerHeight || bottom < 0) event.preventDefault();
});
