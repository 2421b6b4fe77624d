// Building, measuring and copying the headline.
import { announce, byId } from "./dom.js";
import { setHeadline } from "./editing.js";
import { work } from "./history.js";
import { label } from "./labels.js";
import { hasSyllables, lengthIn } from "./text.js";

const COPIED_MS = 2000;
const field = byId("headline");
let copiedTimer;

function focusAt(caret) {
  // On a touch screen, focus would raise the keyboard over the chips.
  if (!matchMedia("(pointer: coarse)").matches) field.focus();
  field.setSelectionRange(caret, caret);
}

export function take(text) {
  const isOver = work.headline.trim() && work.headline !== text;
  setHeadline(text, isOver ? { note: "taken", aside: work } : {});
  focusAt(text.length);
  byId("writer").scrollIntoView({ block: "nearest" });
}

export function mend(text) {
  setHeadline(text);
  focusAt(text.length);
}

export function insert(word) {
  const { value, selectionStart: start, selectionEnd: end } = field;
  const before = /[^\s(“‘]$/.test(value.slice(0, start)) ? " " : "";
  const after = /^[\s,.:;!?)”’]/.test(value.slice(end)) ? "" : " ";
  const opening = value.slice(0, start) + before + word + after;
  setHeadline(opening + value.slice(end));
  focusAt(opening.length);
}

export const lengthLabel = (length) => label(length === 1 ? "character" : "characters", length);

/** Show the length, and what it counts. The server's count, which limits go by, replaces ours. */
export function measure(limit, { max_chars: deskLimit, count }, length = lengthIn(count, work.headline.trim())) {
  const room = limit ?? deskLimit;
  const over = Boolean(room) && length > room;
  const parts = [room ? label("outOf", length, room) : lengthLabel(length), over && label("over", length - room)];
  byId("length").textContent = parts.filter(Boolean).join(" · ");
  byId("length").classList.toggle("over", over);
  byId("limit").placeholder = deskLimit ?? "–";
  byId("unit").textContent = [
    !byId("limit").validity.valid && label("badLimit"),
    deskLimit && label("deskLimit", deskLimit),
    label(count === "code points" ? "codePoints" : hasSyllables(work.headline || work.body.slice(0, 2000) || "అ") ? "syllables" : "letters"),
  ]
    .filter(Boolean)
    .join(" ");
  byId("copy").disabled = !work.headline.trim();
}

/** Browsers offer no Clipboard API on plain http. */
function copyBySelecting() {
  const [focused, start, end] = [document.activeElement, field.selectionStart, field.selectionEnd];
  field.focus();
  field.setSelectionRange(field.value.search(/\S/), field.value.trimEnd().length);
  if (!document.execCommand("copy")) return false;
  field.setSelectionRange(start, end);
  focused.focus();
  return true;
}

/** Copy the headline, and show the label `outcome` for a moment. */
export async function copy(outcome) {
  try {
    await navigator.clipboard.writeText(field.value.trim());
  } catch {
    if (!copyBySelecting()) outcome = "copyByHand";
  }
  labelCopy(outcome);
  announce(label(outcome));
  copiedTimer = setTimeout(labelCopy, COPIED_MS);
}

export function labelCopy(key = byId("alarm").hidden && !byId("held").matches(".awaited") ? "copy" : "copyAnyway") {
  clearTimeout(copiedTimer);
  byId("copy").textContent = label(key);
}

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) byId("copy").click();
});
