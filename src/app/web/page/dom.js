// Elements are only ever built from nodes and text, so nothing from the rules can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const element = make("button", "", label);
  element.onclick = action;
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Lets the arrow keys go to the nearest button inside a container.
 * @param {HTMLElement} container
 */
export function steerWithArrows(container) {
  container.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !(event.target instanceof HTMLElement)) return;
    event.preventDefault();
    const from = event.target.getBoundingClientRect();
    const ahead = [...container.querySelectorAll("button")].flatMap((other) => {
      const to = other.getBoundingClientRect();
      const [x, y] = [to.x - from.x + (to.width - from.width) / 2, to.y - from.y + (to.height - from.height) / 2];
      const along = x * arrow[0] + y * arrow[1];
      return along > 1 ? [{ other, cost: along + 3 * Math.abs(x * arrow[1] - y * arrow[0]) }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.other.focus();
  });
}

/** Where the focus last was in each container. @type {WeakMap<HTMLElement, {spot?: string, box: DOMRect}>} */
const lastFocus = new WeakMap();

/**
 * Replaces a container's contents. Its buttons are one stop for Tab. If they had the focus, the same spot keeps it, or
 * else the nearest one, even after a time with no buttons.
 * @param {HTMLElement} container
 * @param {Node[]} children
 */
export function refill(container, children) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  if (focused instanceof HTMLButtonElement)
    lastFocus.set(container, { spot: focused.dataset.spot, box: focused.getBoundingClientRect() });
  const last = focused ? lastFocus.get(container) : undefined;
  container.replaceChildren(...children);
  const buttons = [...container.querySelectorAll("button")];
  const distanceOf = (/** @type {HTMLElement} */ one) => {
    if (!last || (last.spot && one.dataset.spot === last.spot)) return 0;
    const box = one.getBoundingClientRect();
    return 1 + Math.hypot(box.x - last.box.x, box.y - last.box.y);
  };
  const distances = buttons.map(distanceOf);
  const stop = buttons[distances.indexOf(Math.min(...distances))];
  container.tabIndex = -1;
  for (const one of buttons) one.tabIndex = one === stop ? 0 : -1;
  if (focused) (stop ?? container).focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, unknown[]>} */
const drawnFrom = new WeakMap();

/**
 * Whether an element was last drawn from other things than these. Drawing it again would lose its focus and scroll.
 * @param {HTMLElement} element
 * @param {unknown[]} sources
 */
export function isOutdated(element, sources) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, sources);
  return before?.length !== sources.length || sources.some((source, i) => source !== before[i]);
}

/**
 * @param {HTMLElement} element
 * @param {unknown[]} sources
 * @param {() => (Node | string)[]} contents
 */
export function redraw(element, sources, contents) {
  if (isOutdated(element, sources)) element.replaceChildren(...contents());
}

/**
 * Sets a field only when its source changes, so that what is being typed stays.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function follow(field, value) {
  if (isOutdated(field, [value]) && field.value !== value) field.value = value;
}

/**
 * A picture that the program has drawn.
 * @param {string} svg
 */
export const pictureOf = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * False if the browser does not allow it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A file's text, with buttons to download and to copy it.
 * @param {string} name
 * @param {string} source
 */
export function offerSource(name, source) {
  const text = make("pre", "source", source);
  const news = make("span", "note");
  const copying = button("Copy", async () => {
    const isCopied = await copy(source);
    if (!isCopied) getSelection()?.selectAllChildren(text);
    news.textContent = isCopied ? "Copied." : "It is selected: press Ctrl+C.";
  });
  return [
    make(
      "div",
      "controls",
      button(`Download ${name}`, () => download(name, source)),
      copying,
      news,
    ),
    text,
  ];
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables For the style sheet.
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
  return element;
}
