// The one undo history. A step is the whole work: article, headline and language.
import { tab } from "./storage.js";
import { difference } from "./text.js";

const PAUSE_MS = 1500;
/** `basis` is the article as it stood when the headline was written. */
export const BLANK = { body: "", headline: "", basis: "", language: null, example: false };
const TEXTS = ["body", "headline", "basis"];

const isSame = (a, b) => ["body", "headline", "language"].every((key) => a[key] === b[key]);

/** Each step's texts as changes to the step before, since storage is small. */
function pack(steps) {
  return steps.map((step, index) => {
    const before = steps[index - 1] ?? BLANK;
    return { ...step, ...Object.fromEntries(TEXTS.map((key) => [key, difference(before[key], step[key])])) };
  });
}

function unpack(packed) {
  let step = BLANK;
  return packed.map((changes) => {
    const apply = (text, { start, end, added }) => text.slice(0, start) + added + text.slice(end);
    return (step = { ...changes, ...Object.fromEntries(TEXTS.map((key) => [key, apply(step[key], changes[key])])) });
  });
}

/** Both end at the step next to the present. */
const past = unpack(tab.get("past") ?? []);
const future = unpack(tab.get("future") ?? []);
const cleared = new WeakSet();
let run = null; // the typing that the next keystroke may join
export let work = { ...BLANK, ...tab.get("work") };

/** The work comes first. Where storage is full, the farthest steps stay in memory only. */
function save() {
  for (const key of ["past", "future"]) tab.set(key, []);
  keep(work);
  for (const [key, steps] of Object.entries({ past, future })) {
    let kept = steps.filter((step) => !cleared.has(step));
    while (!tab.set(key, pack(kept)) && kept.length) kept = kept.slice(Math.ceil(kept.length / 4));
  }
}

/** Hold this through a reload, or else have the browser ask before one. */
export function keep(present) {
  const isSafe = tab.set("work", present) || !(present.body || present.headline);
  window.onbeforeunload = isSafe ? null : (event) => event.preventDefault();
  return isSafe;
}

/** Make a step. Keystrokes with the same name for their `typing` join, until there is a pause. */
export function record(changes, typing) {
  const before = work;
  work = { ...before, ...changes };
  if (isSame(work, before)) return keep(work);
  const joins = typing && typing === run?.typing && Date.now() - run.time < PAUSE_MS;
  run = { typing, time: Date.now() };
  if (joins && keep(work)) return;
  // What was undone stays within reach, behind this step, where other editors would drop it.
  if (future.length) past.push(before, ...future.splice(0).reverse());
  if (!joins) past.push(before);
  save();
}

function move(from, to) {
  if (!from.length) return;
  to.push(work);
  work = { ...from.pop() };
  run = null;
  save();
}

export const undo = () => move(past, future);
export const redo = () => move(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** The present or latest step that has an article. */
export const lastArticle = () => [...past, work].findLast((step) => step.body.trim());

/** Leave no text in the browser's storage. Undo still works until the page is reloaded. */
export function clear() {
  record(BLANK);
  for (const step of [...past, ...future]) cleared.add(step);
  save();
}
