// Changes only what differs. A browser styles, lays out and paints again whatever is written, even if it is the same.
const Patch = {};

(() => {
  // The markup that each element was made from. Scripts may have changed the element since.
  const sources = new WeakMap();

  Patch.markupsIn = (parent) => Array.from(parent.children, (child) => child.outerHTML);

  // For children that came with the page, before any script changes them.
  Patch.remember = (parent) => {
    for (const child of parent.children) sources.set(child, child.outerHTML);
  };

  // Gives `parent` one child for each markup, in order, and returns them. Those that it has already are kept.
  Patch.children = (parent, markups) => {
    const spare = new Map();
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      const source = sources.get(child);
      spare.set(source, [...(spare.get(source) ?? []), child]);
    }
    const kept = markups.map((markup) => spare.get(markup)?.shift());
    for (const unwanted of spare.values()) unwanted.forEach((child) => child.remove());
    const made = parse(parent, markups.filter((_, index) => !kept[index]));
    const children = kept.map((child) => child ?? made.shift());
    let next = parent.firstElementChild;
    children.forEach((child, index) => {
      sources.set(child, markups[index]);
      if (child === next) next = next.nextElementSibling;
      else parent.insertBefore(child, next);
    });
    return children;
  };

  function parse(parent, markups) {
    if (!markups.length) return [];
    const holder = parent.cloneNode();
    holder.innerHTML = markups.join("");
    return [...holder.children];
  }

  Patch.attribute = (element, name, value) => {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  };
})();
