import { drag, element, fill } from "../core/dom.js";
import { rounded } from "../core/formatting.js";
import { store } from "../core/store.js";
import { pause, seek } from "../viewer/player.js";

/** A transcript as text in which words are selected, with the pointer or the arrow keys. */

/** @typedef {import("../core/types.js").Word} Word */
/** @typedef {import("../core/types.js").Range & {word?: Word, node: HTMLElement}} Token A word, or a pause. */

/** A paragraph ends after this many words, so that one out of view need not be laid out. */
const LONGEST_PARAGRAPH = 60;

export class WordList {
  /** @param {() => void} onSelect */
  constructor(onSelect) {
    const attributes = {
      class: "transcript",
      role: "listbox",
      tabindex: 0,
      "aria-label": "Words",
      "aria-multiselectable": "true",
    };
    this.node = element("div", attributes);
    /** @type {Token[]} */
    this.tokens = [];
    /** Where the selection was begun, and where it ends. Both are −1 if there is none. */
    this.ends = [-1, -1];
    /** @type {HTMLElement | undefined} */
    this.spoken = undefined;
    this.onSelect = onSelect;
    this.node.addEventListener("pointerdown", (event) => this.press(event));
  }

  /** @returns {Token[]} */
  get selected() {
    return this.tokens.slice(Math.max(0, Math.min(...this.ends)), Math.max(...this.ends) + 1);
  }

  /** @param {Word[]} words */
  show(words) {
    const count = this.tokens.length;
    /** @type {HTMLElement[]} */
    const paragraphs = [];
    this.tokens = words.flatMap((word, at) => [...pauseBefore(word, words[at - 1]), wordToken(word)]);
    this.tokens.forEach(({ node, word }, place) => {
      const last = paragraphs[paragraphs.length - 1];
      if (!last || word?.beginsCue || last.childElementCount >= LONGEST_PARAGRAPH)
        paragraphs.push(element("p", { role: "none" }));
      Object.assign(node, { id: `word-${place}` });
      paragraphs[paragraphs.length - 1].append(node, " ");
    });
    fill(this.node, ...paragraphs);
    this.select(...(count === this.tokens.length ? [this.ends[0], this.ends[1]] : [-1, -1]));
    this.markSpoken();
  }

  /** @param {...number} ends */
  select(...ends) {
    for (const { node } of this.selected) node.setAttribute("aria-selected", "false");
    this.ends = ends;
    for (const { node } of this.selected) node.setAttribute("aria-selected", "true");
    this.node.setAttribute("aria-activedescendant", `word-${ends[1]}`);
    this.onSelect();
  }

  /**
   * @param {number} place
   * @param {boolean} isExtended Whether the selection grows to there.
   */
  goTo(place, isExtended) {
    const token = this.tokens[place];
    if (!token) return;
    this.select(isExtended && this.ends[0] >= 0 ? this.ends[0] : place, place);
    token.node.scrollIntoView({ block: "nearest" });
    pause();
    seek(token.start);
  }

  markSpoken() {
    const token = this.tokens.find(({ start, end }) => start <= store.playhead && store.playhead < end);
    if (token?.node === this.spoken) return;
    this.spoken?.classList.remove("spoken");
    this.spoken = token?.node;
    this.spoken?.classList.add("spoken");
    if (store.transport.plays) this.spoken?.scrollIntoView({ block: "nearest" });
  }

  /** @param {PointerEvent} press */
  press(press) {
    const placeAt = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { id = "" } = document.elementFromPoint(clientX, clientY) ?? {};
      return id.startsWith("word-") ? Number(id.slice("word-".length)) : -1;
    };
    if (press.button !== 0 || press.target instanceof HTMLInputElement) return;
    this.goTo(placeAt(press), press.shiftKey);
    drag(press, (move) => placeAt(move) >= 0 && this.ends[0] >= 0 && this.select(this.ends[0], placeAt(move)));
  }
}

/**
 * @param {Word} word
 * @returns {Token}
 */
function wordToken(word) {
  const kind = word.correction === undefined ? "" : word.correction ? "corrected" : "hidden-word";
  const attributes = {
    role: "option",
    "aria-selected": "false",
    class: kind,
    title: kind && `The file has "${word.word}"`,
  };
  return { start: word.start, end: word.end, word, node: element("span", attributes, word.correction || word.word) };
}

/**
 * @param {Word} word
 * @param {Word} [before]
 * @returns {Token[]}
 */
function pauseBefore({ start }, before) {
  const seconds = (start - (before?.end ?? start)) / store.project.fps;
  if (!before || seconds <= 0) return [];
  const attributes = { role: "option", "aria-selected": "false", class: "pause", title: "A pause" };
  return [{ start: before.end, end: start, node: element("span", attributes, `${rounded(seconds, 1)} s`) }];
}
