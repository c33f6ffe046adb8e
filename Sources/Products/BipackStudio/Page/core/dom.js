/** @typedef {Node | string | false | null | undefined} Child Text is only ever text. */

/**
 * Makes an element. A name such as `onclick` adds a listener, and any other is an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  return configure(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes = {}, ...children) {
  return configure(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} made
 * @param {Record<string, any>} attributes
 * @param {Child[]} [children]
 * @returns {Made}
 */
function configure(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(made.style, value);
    else if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  if (children) fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const nodes = children.flatMap((child) => (child ? [child] : []));
  const isSame = nodes.length === parent.childNodes.length && nodes.every((node, at) => node === parent.childNodes[at]);
  if (!isSame) parent.replaceChildren(...nodes);
}

/**
 * Makes a parent's children those of a list. A child that is still in the list stays, with its focus and its hover.
 * @template {{key: string}} Item
 * @template {Element} Made
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Made} make
 * @param {(node: Made, item: Item) => void} refresh
 */
export function fillByKey(parent, items, make, refresh) {
  const wanted = new Set(items.map(({ key }) => key));
  const kept = new Map();
  for (const child of Array.from(parent.children)) {
    const key = child.getAttribute("data-key") ?? "";
    if (wanted.has(key)) kept.set(key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const item of items) {
    const node = kept.get(item.key) ?? configure(/** @type {any} */ (make(item)), { "data-key": item.key });
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
    refresh(node, item);
  }
}

/**
 * Sets a text, unless it is that already. Replacing it would cost a new layout.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} button
 * @param {boolean} isPressed
 */
export function setPressed(button, isPressed) {
  button.setAttribute("aria-pressed", String(isPressed));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Follows the pointer until it is lifted. `move` is not called for the few pixels that it moves during a click.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(hasMoved: boolean) => void} [end]
 */
export function drag(press, move, end) {
  const stop = new AbortController();
  let hasMoved = false;
  window.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press.pointerId) return;
    hasMoved = hasMoved || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 3;
    if (hasMoved) move(event);
  }, stop);
  for (const name of ["pointerup", "pointercancel"]) {
    window.addEventListener(name, () => {
      stop.abort();
      end?.(hasMoved);
    }, stop);
  }
}

/**
 * @param {HTMLCanvasElement} canvas Takes the bitmap's size.
 * @param {ImageBitmap} bitmap
 */
export function paint(canvas, bitmap) {
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  }
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
}
