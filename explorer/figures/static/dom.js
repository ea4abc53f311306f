/** Building elements. Strings only ever become text nodes, so a visitor's text stays text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Advice to point or click, which a saved picture leaves out. @param {string} text */
export const advice = (text) => el("span", { class: "in-app on-screen" }, text);

/**
 * @param {string} label What it does, in words.
 * @param {() => void} action
 * @param {(Node | string)[]} content Shown in place of the label.
 */
export function button(label, action, ...content) {
  const named = content.length ? { "aria-label": label, title: label } : undefined;
  const element = el("button", { type: "button", ...named }, ...(named ? content : [label]));
  element.addEventListener("click", (event) => {
    // After a mouse click, Space belongs to the stepper again and not to this button.
    if (event.detail) element.blur();
    action();
  });
  return element;
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {Record<string, string>} options Labels by id.
 * @param {(id: string) => void} choose
 */
export function choices(label, options, choose) {
  const ids = Object.keys(options);
  const buttons = ids.map((id) => button(options[id], () => choose(id)));
  return {
    element: el("div", { class: "choices", role: "group", "aria-label": label }, ...buttons),
    /** @param {string} chosen */
    show(chosen) {
      for (const [i, id] of ids.entries()) buttons[i].ariaPressed = String(id === chosen);
    },
  };
}

/** @param {string} text */
export const word = (text) => el("bdi", { class: "word" }, text);

/**
 * @param {HTMLElement} paragraph
 * @param {(Node | string)[]} sentence
 */
export function writeNotice(paragraph, sentence) {
  paragraph.replaceChildren(el("b", {}, "What to notice"), " ", ...sentence);
}

/** The one way in for markup. Python has escaped it: it is a `safe.Html`. @param {string} markup */
export function fromMarkup(markup) {
  const template = Object.assign(el("template"), { innerHTML: markup });
  return [...template.content.childNodes];
}

/** Above and to the right of a point in the window. @type {(tip: HTMLElement, x: number, y: number) => void} */
export function placeTip(tip, x, y) {
  const left = Math.min(x + 14, innerWidth - tip.offsetWidth - 8);
  const top = y - tip.offsetHeight - 12;
  Object.assign(tip.style, { left: `${Math.max(left, 0)}px`, top: `${Math.max(top, 0)}px` });
}
