// What changes the work: typing, drafts, new articles, undo and redo. Only this writes in the boxes.
import { byId } from "./dom.js";
import * as history from "./history.js";
import { difference, isSameStory } from "./text.js";

const KEYSTROKE = 12; // the most characters that one key or one composed word adds or removes
const [article, headline] = ["article", "headline"].map(byId);
let listener;

/** Hear of each change, with the `field` that was typed in and a `note` for the editor, if any. */
export function onChange(hear) {
  listener = hear;
  show();
}

/** Bring the boxes into line with the work. One that already is keeps its caret. */
function show(event = {}) {
  let changed;
  for (const [field, text] of [[headline, history.work.headline], [article, history.work.body]]) {
    if (field.value === text) continue;
    const { start, added } = difference(field.value, text);
    const caret = field === article && added.length > text.length / 2 ? 0 : start + added.length;
    field.value = text;
    field.setSelectionRange(caret, caret);
    changed = field;
  }
  listener(event);
  return changed;
}

export function change(changes, event) {
  history.record(changes);
  show(event);
}

/** Put the work aside, for an example or a file's. */
export function replaceWork(work) {
  const old = history.work;
  const isOwn = (old.body.trim() && !old.example) || old.headline.trim();
  if (work.body === old.body && (work.headline ?? "") === old.headline) return; // a double click
  byId("scroller").scrollTop = 0;
  change({ ...history.BLANK, ...work, basis: work.body }, isOwn ? { note: "replaced", aside: old } : {});
}

export function setHeadline(text, event) {
  change({ headline: text, basis: history.work.body }, event);
}

export function clear() {
  const aside = history.work;
  history.clear();
  show({ note: "cleared", aside });
}

/** A name for this kind of keystroke, or nothing for a paste, a cut or typing over a selection. */
function typing(field, before) {
  const { start, end, added } = difference(before, field.value);
  if (Math.max(end - start, added.length) > KEYSTROKE || (added && end > start)) return undefined;
  return `${field.id} ${added ? "added" : "removed"}`;
}

function articleEdited() {
  const [{ body: before, basis, headline: old }, body] = [history.work, article.value];
  if (body === before) return show({ field: article });
  const keystroke = typing(article, before);
  const { start, end, added } = difference(before, body);
  const isJump = !before.trim() || Math.max(end - start, added.length) > KEYSTROKE;
  const isWhole = isJump && added.length > body.length / 2;
  if (isJump && body.trim() && basis.trim() && !isSameStory(basis, body)) {
    const aside = history.lastArticle();
    history.record({ ...history.BLANK, body, basis: body }, keystroke);
    return show({ field: article, isWhole, ...(old.trim() && { note: "aside", aside }) });
  }
  const grows = !basis.trim() || (!isJump && body.length > basis.length);
  history.record({ body, basis: grows ? body : basis }, keystroke);
  show({ field: article, isWhole });
}

function headlineEdited() {
  if (headline.value.includes("\n")) {
    const caret = headline.selectionEnd;
    headline.value = headline.value.replaceAll("\n", " ");
    headline.setSelectionRange(caret, caret);
  }
  const { body, headline: before } = history.work;
  history.record({ headline: headline.value, basis: body }, typing(headline, before));
  show({ field: headline });
}

for (const [field, key, edited] of [[article, "body", articleEdited], [headline, "headline", headlineEdited]]) {
  field.addEventListener("compositionend", edited);
  field.addEventListener("input", (event) => {
    if (!event.isComposing) return edited();
    history.keep({ ...history.work, [key]: field.value });
    listener({ field, composing: true });
  });
}

function travel(way, event) {
  event.preventDefault();
  history[way]();
  const field = show({ said: `${way}ne` });
  if (event.type !== "click") field?.focus({ preventScroll: field === article });
}

/** The token and the limit keep the browser's own undo. */
const isOurs = (event) => !event.isComposing && !event.target.matches("input");

for (const way of ["undo", "redo"]) byId(way).onclick = (event) => travel(way, event);

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !isOurs(event)) return;
  // On a Telugu layout the key has a Telugu letter's name, so go by its place.
  const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (key === "z") travel(event.shiftKey ? "redo" : "undo", event);
  else if (key === "y" && event.ctrlKey) travel("redo", event);
});

// From the browser's menus, or a phone's gesture.
document.addEventListener("beforeinput", (event) => {
  const way = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
  if (way && isOurs(event)) travel(way, event);
});
