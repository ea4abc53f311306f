/** The buttons in the page's corner: Report, Save, the theme, and the stage's drawer. */

import { button, el } from "../../figures/static/dom.js";
import { closeDrawer, drawerButton } from "../../figures/static/drawer.js";
import { LessonButtons, resumption } from "../../figures/static/editor/corner.js";
import { reporter } from "../../figures/static/report/dialog.js";
import { openFigure, saver, subjectOf } from "../../figures/static/saving/dialog.js";
import { currentValues, placeOf } from "./address.js";

const THEME = "attention-explorer-theme"; // The document's first script reads it.

function themeButton() {
  const page = document.documentElement;
  function swap() {
    page.dataset.theme = page.dataset.theme === "dark" ? "light" : "dark";
    openFigure()?.input.redraw();
    localStorage.setItem(THEME, page.dataset.theme);
  }
  const element = button("Light or dark", swap, "◐");
  element.className = "plain theme";
  return element;
}

export class Corner {
  /** @param {() => void} forget @param {(event: import("./connection.js").PageEvent) => void} send */
  constructor(forget, send) {
    this.lesson = new LessonButtons(
      (errands) => errands.forEach(send),
      new URL("../../finder/pictures/", import.meta.url),
    );
    this.lesson.send(resumption(placeOf(location.href)?.path ?? "", location.href));
    /** @type {import("./screen.js").Screen | null} */
    this.screen = null;
    const subject = subjectOf({
      words: () => this.screen?.picture?.words ?? null,
      drawnFrom: () => this.screen?.mirror.values ?? {},
      currentValues,
    });
    this.saving = el("span", {}, ...saver(subject));
    this.drawer = el("span");
    this.stage = new AbortController();
    const tools = [...reporter(subject, forget), this.saving, this.drawer, themeButton()];
    document.getElementById("tools")?.replaceChildren(this.lesson.element, ...tools);
  }

  /** @param {import("./screen.js").Screen} screen */
  show(screen) {
    this.lesson.show({ mirror: screen.mirror, settings: screen.picture?.words.settings });
    this.saving.hidden = !screen.picture;
    if (screen.isPresenting !== this.screen?.isPresenting) {
      this.stage.abort();
      this.stage = new AbortController();
      if (!screen.isPresenting) closeDrawer();
      this.drawer.replaceChildren(screen.isPresenting ? drawerButton(this.stage.signal) : "");
    }
    this.screen = screen;
  }
}
