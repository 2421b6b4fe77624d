// Places in a text. The server counts code points; JavaScript counts UTF-16 units.
const syllables = new Intl.Segmenter("te", { granularity: "grapheme" });
const SCRIPTS = { te: /\p{sc=Telugu}/gu, ta: /\p{sc=Tamil}/gu, en: /\p{sc=Latin}/gu, "": /\p{L}/gu };
// A full stop after a very short word is taken for an initial's or an abbreviation's.
const SENTENCE_END = /(?:[^\s.]{4}\.+|[!?।])["'”’)]*(?=\s)|\n/g;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const TAG = /<[a-z/!][^<>]*>|&#?\w+;/gi;
const SAME_STORY = 0.4;

export const lengthIn = (count, text) => [...(count === "code points" ? text : syllables.segment(text))].length;

/** The text with `right` wherever `wrong` stands as a whole word. */
export function respelt(text, wrong, right) {
  const word = wrong.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])${word}(?![\\p{L}\\p{M}\\p{N}])`, "gu"), () => right);
}

/** The language to declare for a text, going by its script; "" if unknown. */
export function languageOf(text) {
  const count = (code) => text.slice(0, 2000).match(SCRIPTS[code])?.length ?? 0;
  return ["te", "ta", "en"].find((code) => count(code) > count("") / 2) ?? "";
}

export const hasSyllables = (text) => /[\u0900-\u0dff]/.test(text);

/** The one edit that turns a text into another: `added` goes in place of `start` to `end`. */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, tail] = [before === after ? most : 0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, added: after.slice(start, after.length - tail) };
}

/** Whether one text is the other revised, cut or extended, going by their pairs of words. */
export function isSameStory(first, second) {
  const [fewer, more] = [first, second]
    .map((text) => text.replace(TAG, " ").match(WORD) ?? [])
    .map((words) => new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`)))
    .sort((a, b) => a.size - b.size);
  if (!fewer.size) return second.includes(first.trim());
  return [...fewer].filter((pair) => more.has(pair)).length >= SAME_STORY * fewer.size;
}

/** For each place in the server's plain text, the place in the box, which may also hold HTML. */
function align(plain, text) {
  if (plain === text) return [...Array(text.length + 1).keys()];
  const places = [];
  const visible = text.replace(TAG, (tag) => (plain.includes(tag) ? tag : " ".repeat(tag.length)));
  let next = 0;
  for (const { 0: word, index } of plain.matchAll(WORD)) {
    while (places.length < index) places.push(next);
    const found = visible.indexOf(word, next);
    for (let step = 0; step <= word.length; step++) places[index + step] = found < 0 ? next : found + step;
    if (found >= 0) next = found + word.length;
  }
  while (places.length <= plain.length) places.push(next);
  return places;
}

/** The answer with its spans as whole syllables of the box's `text`, and its findings' templates. */
export function localised(answer, text) {
  const places = align(answer.text, text);
  const offsets = [places[0]];
  let units = 0;
  for (const character of answer.text) offsets.push(places[(units += character.length)]);
  const segments = syllables.segment(text);
  const widen = ([start, end]) => {
    const last = segments.containing(offsets[end] - 1);
    return [segments.containing(offsets[start]).index, last.index + last.segment.length];
  };
  const place = (item) => ({
    ...item,
    spans: item.spans.filter(([start, end]) => offsets[start] < offsets[end]).map(widen),
    findings: item.findings?.map(place),
    template: answer.templates?.[item.message],
  });
  const lists = ["words", "phrases", "drafts", "findings"].map((key) => [key, answer[key].map(place)]);
  return { ...answer, ...Object.fromEntries(lists), text, plain: answer.text };
}

/** The span of the whole sentences that these spans touch. */
export function sentenceAround(text, spans) {
  const [first, last] = [Math.min(...spans.flat()), Math.max(...spans.flat())];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    if (end >= last) return [start, end];
    if (end <= first) start = end;
  }
  return [start, text.length];
}

/** Cut a text into runs, each with the names of the layers of spans that cover it. */
export function pieces(text, layers, [from, to] = [0, text.length]) {
  const cuts = [...new Set([from, to, ...Object.values(layers).flat(2)])].sort((a, b) => a - b);
  const runs = [];
  cuts.slice(1).forEach((end, index) => {
    const covers = (span) => span[0] <= cuts[index] && end <= span[1];
    const names = Object.keys(layers).filter((name) => layers[name].some(covers)).join(" ");
    if (runs.at(-1)?.names !== names) runs.push({ text: "", names });
    runs.at(-1).text += text.slice(cuts[index], end);
  });
  return runs;
}
