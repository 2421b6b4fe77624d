// Which words and phrases to offer, and why, in an editor's terms.
import { label } from "./labels.js";
import { sentenceAround } from "./text.js";

const STRONG = 3;

/** Phrases, and the words that no phrase holds, best first. */
export function offers({ text, words, phrases }) {
  const held = phrases.flatMap((phrase) => phrase.spans);
  const isHeld = ([start, end]) => held.some((span) => span[0] <= start && end <= span[1]);
  const free = words.filter((word) => !word.spans.some(isHeld)).map((word) => ({ ...word, text: word.word }));
  const first = Math.max(text.search(/\S/), 0);
  const [, openingEnd] = sentenceAround(text, [[first, first + 1]]);
  return [...phrases, ...free]
    .sort((a, b) => b.score - a.score)
    .map((offer, rank) => ({ ...offer, strong: rank < STRONG, opens: offer.spans.some(([start]) => start < openingEnd) }));
}

export function reasons({ strong, opens, spans, spellings }) {
  return [
    label(strong ? "likeliest" : "possible"),
    opens && label("opening"),
    label(spans.length === 1 ? "once" : "times", spans.length),
    spellings?.length && label("spelt", spellings.join(", ")),
  ]
    .filter(Boolean)
    .join(" · ");
}
