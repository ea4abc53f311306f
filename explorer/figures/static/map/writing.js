/** Writing on a map. From afar its wide regions are named, then its narrow ones, then the dots. */

import { ANYWHERE, BESIDE, Labels, OVER } from "../drawing/labels.js";
import { fit, inside, label, measure } from "../drawing/marks.js";
import { inkFor } from "../drawing/theme.js";
import { clamp } from "../numbers.js";

/**
 * @typedef {import("../drawing/marks.js").Box} Box
 * @typedef {import("./regions.js").Region} Region
 */

// The gaps between dots, in rem, from which their texts are written, and from which they have so
// much room that no region is named. A narrow region is named once it has `area` square rem.
const WORDS = { from: 1.25, roomy: 2.6, area: 17 };
const PASSAGES = { from: 2.2, roomy: 2.2, area: 30 };
const FEW_PASSAGES = { from: 5, roomy: 5, area: 30 };
const [SMALLEST_NAME, LARGEST_NAME] = [0.8, 1.15]; // In rem.
const MOST_RANKED = 10;
const MOST_TRIED = 1500;
const ALL_WRITTEN = 50; // With so few words, one that has no room beside its dot gets a leader.
const OPENING = 26; // So many characters of a text are written.
const CENTRED = /** @type {const} */ ({ halo: true, align: "center" });
const [TO_THE_RIGHT, ON_FOUR_SIDES] = [BESIDE.slice(0, 1), BESIDE.slice(0, 4)];

export class Writing {
  /**
   * @param {import("./cloud.js").Cloud} cloud
   * @param {import("./scatter.js").Sight} sight
   * @param {import("./scatter.js").Room} room
   * @param {import("../drawing/theme.js").Theme} theme
   */
  constructor(cloud, sight, room, theme) {
    this.cloud = cloud;
    this.sight = sight;
    this.room = room;
    this.theme = theme;
    this.labels = new Labels(room, theme);
    /** @type {{box: Box, dot?: number, region?: Region}[]} */
    this.written = [];

    const { data, near, wide, narrow, isSparse } = cloud;
    const { from, roomy, area } = cloud.isOfWords ? WORDS : isSparse ? FEW_PASSAGES : PASSAGES;
    const isClose = sight.gap >= from || !wide.length;
    const isRoomy = sight.gap >= roomy || !wide.length;
    /** In square rem. @param {number} count */
    const roomForEach = (count) => (data.texts.length / count) * sight.gap ** 2;
    const isNarrow = narrow.length > 0 && roomForEach(data.levels[1].names.length) >= area;
    const regions = isNarrow ? narrow : wide;
    const rems = isSparse ? LARGEST_NAME : 0.55 + 0.115 * Math.sqrt(roomForEach(regions.length));
    /** In whole pixels, as each new size of type takes the browser time. */
    this.nameSize = Math.round(clamp(rems, SMALLEST_NAME, LARGEST_NAME) * theme.rem);

    this.labels.taken.push(...room.covered);
    for (const dot of isSparse ? sight.dots : [...data.chosen, ...near]) {
      this.labels.avoid(sight.place(dot), Math.max(sight.radius, 0.3 * theme.rem));
    }
    for (const [i, text] of data.flags.entries()) this.flag(data.chosen[i], text);
    if (isClose && cloud.isOfWords) for (const dot of near) this.neighbour(dot);
    if (!data.chosen.length && !cloud.isOfWords) this.ranks(near.slice(0, MOST_RANKED));
    if (!isRoomy) this.names(regions);
    if (isClose && !cloud.isMoving) this.texts(isRoomy);
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.written.find(({ box }) => inside(box, x, y));
  }

  /** @param {number[]} at */
  isInSight([x, y]) {
    return inside({ x: 0, y: 0, w: this.room.width, h: this.room.height }, x, y);
  }

  /** Where there are no regions, the colours say something of each word, so its label has one.
   * @param {number} dot @param {string} usual */
  inkOf(dot, usual) {
    const { data, colours, groups } = this.cloud;
    return data.levels.length ? usual : inkFor(colours[groups[dot]], this.theme);
  }

  /** A chosen word, on a flag that the eye can follow. @param {number} dot @param {string} word */
  flag(dot, word) {
    const { theme, labels } = this;
    const [at, size, ink] = [this.sight.place(dot), 1.35 * theme.rem, this.inkOf(dot, theme.text)];
    const text = fit(word, 14 * theme.rem, size, theme);
    const [w, h] = [measure(text, size, theme, true) + 0.8 * size, 1.35 * size];
    const box = this.isInSight(at) && labels.reserve(at, w, h, { ink, side: -Math.PI / 2 });
    if (!box) return;
    labels.writing.push(
      { kind: "rect", ...box, fill: ink, radius: 0.3 * size },
      label(box.x + 0.4 * size, box.y + h / 2, text, size, theme.background, { bold: true }),
    );
    this.written.push({ box, dot });
  }

  /** @param {number} dot */
  neighbour(dot) {
    if (!this.isInSight(this.sight.place(dot))) return;
    const [size, ink] = [1.15 * this.theme.rem, this.inkOf(dot, this.theme.accent)];
    this.write(dot, { size, ink, bold: true, spots: ANYWHERE });
  }

  /** A search's best hits have their places in the list beside them. @param {number[]} hits */
  ranks(hits) {
    const style = { size: this.theme.rem, ink: this.theme.text, bold: true, spots: BESIDE };
    for (const [place, dot] of hits.entries()) {
      const at = this.sight.place(dot);
      if (this.isInSight(at)) this.labels.write(at, { text: `${place + 1}`, ...style });
    }
  }

  /** As many of the other dots' texts as fit. @param {boolean} isRoomy */
  texts(isRoomy) {
    const { cloud, sight, theme } = this;
    const { texts } = cloud.data;
    const done = new Set(this.written.map(({ dot }) => dot));
    const size = (sight.gap >= WORDS.roomy ? 1.05 : 0.95) * theme.rem;
    const margin = (sight.gap >= WORDS.roomy ? 0.1 : 0.45) * theme.rem;
    let spots = isRoomy ? ON_FOUR_SIDES : TO_THE_RIGHT;
    if (cloud.isOfWords && texts.length <= ALL_WRITTEN) spots = ANYWHERE;
    const wish = { size, margin, radius: sight.radius, spots, mayHide: false };
    for (const dot of sight.dots.filter(cloud.isLit).slice(0, MOST_TRIED)) {
      // A word's two dots follow each other. In one colour they lie together, and share a label.
      const isTwin = texts[dot] === texts[dot - 1] && cloud.groups[dot] === cloud.groups[dot - 1];
      if (!done.has(dot) && !isTwin) this.write(dot, { ...wish, ink: this.inkOf(dot, theme.text) });
    }
  }

  /** @param {number} dot
   * @param {import("../drawing/labels.js").Wish & {size: number, bold?: boolean}} wish */
  write(dot, wish) {
    const text = openingOf(this.cloud.data.texts[dot]);
    const box = this.labels.write(this.sight.place(dot), { text, ...wish });
    if (box) this.written.push({ box, dot });
  }

  /** Each region's first word in large type, over its others. All the first words are placed before
   * any of the others, so that the small regions are named too. @param {Region[]} regions */
  names(regions) {
    const shown = regions.filter(({ middle }) => this.isInSight(this.sight.toPixels(middle)));
    const boxes = shown.map((region) => this.firstWord(region));
    for (const [i, box] of boxes.entries()) if (box) this.otherWords(shown[i], box);
  }

  /** @param {Region} region */
  nameOf({ name, core, isOutlying }) {
    const { cloud, theme } = this;
    const others = this.room.width < 30 * theme.rem ? 1 : 2;
    const small = Math.max(Math.round(0.74 * this.nameSize), 0.75 * theme.rem);
    const large = isOutlying ? small : this.nameSize;
    const first = fit(name[0], 10 * theme.rem, large, theme);
    const rest = fit(name.slice(1, 1 + others).join(", "), 11 * theme.rem, small, theme);
    const colour = cloud.colours[cloud.groups[core[0]]];
    const ink = cloud.data.colouring.title ? theme.text : inkFor(colour, theme);
    return { first, rest, large, small, ink };
  }

  /** @param {Region} region */
  firstWord(region) {
    const { cloud, sight, labels, theme } = this;
    const { first, rest, large, small, ink } = this.nameOf(region);
    let [w, h] = [measure(first, large, theme, !region.isOutlying), large];
    // A sparse map has room for the other words too, where they will hide no dot.
    if (cloud.isSparse) [w, h] = [Math.max(w, measure(rest, small, theme)), large + small];
    // A name would hide a small region's dots, so it stands beside them.
    const radius = region.spread * sight.scale;
    const where = cloud.isSparse || radius < 0.6 * theme.rem ? { radius } : { spots: OVER };
    const at = sight.toPixels(region.middle);
    const box = labels.reserve(at, w, h, { ink, side: -Math.PI / 2, ...where });
    if (!box) return null;
    const style = { ...CENTRED, bold: !region.isOutlying };
    labels.writing.push(label(box.x + w / 2, box.y + large / 2, first, large, ink, style));
    this.written.push({ box, region });
    return box;
  }

  /** @param {Region} region @param {Box} above Its first word's box. */
  otherWords(region, above) {
    const { rest, large, small, ink } = this.nameOf(region);
    if (!rest || region.isOutlying) return;
    const [x, y] = [above.x + above.w / 2, above.y + large];
    const w = measure(rest, small, this.theme);
    const box = { x: x - w / 2, y: y + 1.5, w, h: small - 2 };
    const isWhole = this.isInSight([box.x, y]) && this.isInSight([box.x + w, y + small]);
    if (!this.cloud.isSparse && !(isWhole && this.labels.claim(box))) return;
    this.labels.writing.unshift(label(x, y + small / 2, rest, small, ink, CENTRED));
    this.written.push({ box, region });
  }
}

/** @param {string} text */
function openingOf(text) {
  if (text.length <= OPENING) return text;
  const letters = [...text.slice(0, 2 * OPENING + 2)];
  return letters.length > OPENING ? `${letters.slice(0, OPENING).join("").trimEnd()}…` : text;
}
