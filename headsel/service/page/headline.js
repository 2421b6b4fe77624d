// Editing, measuring and copying the headline.
import { announce, byId } from "./dom.js";
import { label } from "./labels.js";
import { writtenLength } from "./text.js";

const COPIED_MS = 2000;
const field = byId("headline");
let copiedTimer;

function replace(start, end, text) {
  // On a touch screen, focus would raise the keyboard over the chips.
  const touch = matchMedia("(pointer: coarse)").matches;
  if (!touch) field.focus();
  field.setSelectionRange(start, end);
  // Unlike setRangeText, execCommand keeps the browser's undo history.
  if (!touch && document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input"));
}

/** Replace the whole headline, and offer the old one back until the next edit. */
export function take(text) {
  const old = field.value;
  replace(0, old.length, text);
  byId("writer").scrollIntoView({ block: "nearest" });
  byId("restore").hidden = !old.trim() || old === text;
  byId("restore").onclick = () => replace(0, field.value.length, old);
}

export function insert(word) {
  const { value, selectionStart: start, selectionEnd: end } = field;
  const before = /[^\s(“‘]$/.test(value.slice(0, start)) ? " " : "";
  const after = /^[\s,.:;!?)”’]/.test(value.slice(end)) ? "" : " ";
  replace(start, end, before + word + after);
}

export const lengthLabel = (length) => label(length === 1 ? "character" : "characters", length);

/** Show the length. The server's count, which limits go by, replaces ours once it is known. */
export function measure(limit, length = writtenLength(field.value.trim())) {
  const over = Boolean(limit) && length > limit;
  byId("length").textContent = lengthLabel(length) + (over ? ` · ${label("over", length - limit)}` : "");
  byId("length").classList.toggle("over", over);
  byId("copy").disabled = !length;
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

async function copy() {
  if (!field.value.trim()) return;
  let outcome = "copied";
  try {
    await navigator.clipboard.writeText(field.value.trim());
  } catch {
    if (!copyBySelecting()) outcome = "copyByHand";
  }
  byId("copy").textContent = label(outcome);
  announce(label(outcome));
  clearTimeout(copiedTimer);
  copiedTimer = setTimeout(() => (byId("copy").textContent = label("copy")), COPIED_MS);
}

byId("copy").addEventListener("click", copy);

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.ctrlKey || event.metaKey) copy();
});

field.addEventListener("input", (event) => {
  byId("restore").hidden = true;
  if (event.isComposing || !field.value.includes("\n")) return;
  const caret = field.selectionEnd;
  field.value = field.value.replaceAll("\n", " ");
  field.setSelectionRange(caret, caret);
});
