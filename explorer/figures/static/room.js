/** How much of the first screen is left for a figure. No figure knows a height of its own. */

const MARGIN = 4;
const PHONE_WIDTH = 640;

/** An element's ancestors, out through any shadow root. @param {Element} element */
function* ancestorsOf(element) {
  /** @type {Node | null} */
  let node = element;
  while (node) {
    node = node instanceof ShadowRoot ? node.host : node.parentNode;
    if (node instanceof Element) yield node;
  }
}

/** Pixels from the element's top to the foot of the window, were the page not scrolled.
 * @param {HTMLElement} element */
export function roomFrom(element) {
  const { clientWidth, clientHeight } = document.documentElement;
  // On a phone the controls fill the first screen, and a visitor scrolls to the picture.
  if (clientWidth < PHONE_WIDTH) return Math.round(0.75 * clientHeight);
  let { top } = element.getBoundingClientRect();
  for (const ancestor of ancestorsOf(element)) top += ancestor.scrollTop;
  // A saved file keeps its caption in sight too.
  const caption = element.nextElementSibling?.closest("footer")?.offsetHeight ?? 0;
  // A live room may have a strip along the foot of the window.
  const strip = Number.parseFloat(document.documentElement.style.scrollPaddingBottom) || 0;
  return Math.round(clientHeight - top - caption - strip - MARGIN);
}

/** Call `changed` whenever the window, or anything around the element, changes size.
 * @type {(element: HTMLElement, changed: () => void, signal: AbortSignal) => void} */
export function watchRoom(element, changed, signal) {
  let frame = 0;
  function soon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(changed);
  }
  const observer = new ResizeObserver(soon);
  for (const ancestor of ancestorsOf(element)) observer.observe(ancestor);
  addEventListener("resize", soon, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  });
}
