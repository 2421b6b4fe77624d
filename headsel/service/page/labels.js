// Every label as [English, Telugu]. The Telugu is model-written.
import { preferences } from "./storage.js";

const LABELS = {
  tagline: ["Write a headline that its article supports", "వార్తకు తగిన శీర్షిక రాయండి"],
  language: ["Language of the labels", "పేజీ భాష"],
  article: ["Article", "వార్త"],
  open: ["Open…", "తెరవండి…"],
  example: ["Example", "నమూనా"],
  clear: ["Clear", "తుడవండి"],
  undo: ["Bring back the last one", "మునుపటిది తిరిగి తెండి"],
  cleared: ["Cleared. You can still bring it back.", "తుడిచేశాం. కావాలంటే తిరిగి తేవచ్చు."],
  paste: ["Paste your article here…", "మీ వార్తను ఇక్కడ పేస్ట్ చేయండి…"],
  welcome: [
    "Paste an article, or drop a .txt, .docx or .html file here. Its headline words light up, and your headline is checked as you write.",
    "వార్తను పేస్ట్ చేయండి, లేదా .txt, .docx, .html ఫైలును తెరవండి. శీర్షికకు పనికొచ్చే పదాలు కనిపిస్తాయి. మీరు రాస్తుండగానే శీర్షిక తనిఖీ అవుతుంది.",
  ],
  tryExample: ["Try an example", "నమూనా వార్త చూడండి"],
  privacy: [
    "Your text is kept only in this tab. The server stores none of it.",
    "మీ వార్త ఈ ట్యాబ్‌లో మాత్రమే ఉంటుంది. సర్వర్ దాన్ని భద్రపరచదు.",
  ],
  "notice.example": [
    "This example is model-written. It is not real news.",
    "ఈ నమూనాను ఒక భాషా మోడల్ రాసింది. ఇది నిజమైన వార్త కాదు.",
  ],

  headline: ["Headline", "శీర్షిక"],
  write: ["Write here, or pick a word or a draft below", "ఇక్కడ రాయండి, లేదా కింద పదాన్నో ముసాయిదానో ఎంచుకోండి"],
  character: ["1 character", "1 అక్షరం"],
  characters: ["{0} characters", "{0} అక్షరాలు"],
  over: ["{0} over", "{0} ఎక్కువ"],
  limit: ["Limit", "పరిమితి"],
  copy: ["Copy", "కాపీ"],
  copied: ["Copied ✓", "కాపీ అయింది ✓"],
  copyByHand: ["Press Ctrl+C", "Ctrl+C నొక్కండి"],

  words: ["Words for the headline", "శీర్షికకు పదాలు"],
  wordsIdle: ["The article’s key words and names will appear here.", "వార్తలోని ముఖ్య పదాలు, పేర్లు ఇక్కడ కనిపిస్తాయి."],
  wordsNone: ["No word stands out in this text.", "ఇందులో ముఖ్య పదాలేవీ దొరకలేదు."],
  reading: ["Reading…", "చదువుతోంది…"],
  unanswered: ["Not read yet.", "ఇంకా చదవలేదు."],
  why: ["Why these?", "ఇవే ఎందుకు?"],
  likeliest: ["among the likeliest in a headline", "శీర్షికలో వచ్చే అవకాశం ఎక్కువ"],
  possible: ["could suit a headline", "శీర్షికకు పనికిరావచ్చు"],
  opening: ["in the opening sentence", "మొదటి వాక్యంలో ఉంది"],
  once: ["used once", "ఒకసారి వచ్చింది"],
  times: ["used {0} times", "{0} సార్లు వచ్చింది"],
  spelt: ["also written {0}", "మరో రూపం: {0}"],
  show: ["Show in article", "వార్తలో చూడండి"],

  check: ["Check", "తనిఖీ"],
  checkIdle: ["Your headline is held against the article as you type.", "మీరు రాస్తుండగానే శీర్షికను వార్తతో పోల్చి చూస్తాం."],
  checking: ["Checking…", "తనిఖీ జరుగుతోంది…"],
  unchecked: ["Not checked yet.", "ఇంకా తనిఖీ కాలేదు."],
  checkNone: ["The check found nothing.", "తనిఖీలో ఏమీ దొరకలేదు."],
  caveat: [
    "No finding does not mean that a headline is true: the check compares words, not meaning.",
    "తనిఖీలో ఏమీ దొరకనంత మాత్రాన శీర్షిక నిజమని కాదు: ఇది పదాలనే పోలుస్తుంది, అర్థాన్ని కాదు.",
  ],
  warning: ["Warning", "హెచ్చరిక"],
  hint: ["Hint", "సూచన"],
  "finding.number": ["check the figure", "సంఖ్య వార్తతో సరిపోలడం లేదు"],
  "finding.negation": ["a “not” is lost or added", "“లేదు/కాదు” అనే అర్థం మారింది"],
  "finding.opposite": ["the article says the opposite", "వార్తలో దీనికి వ్యతిరేకంగా ఉంది"],
  "finding.attribution": ["who says so?", "ఇది ఎవరి మాటో చెప్పలేదు"],
  "finding.condition": ["a qualification is lost", "షరతు లేదా కీలక వివరం పోయింది"],
  "finding.unsupported": ["not in the article", "ఈ పదాలు వార్తలో లేవు"],
  "finding.missing": ["left out", "ముఖ్య పదాలు శీర్షికలో లేవు"],
  "finding.length": ["length", "శీర్షిక పొడవు సరిచూడండి"],
  "finding.rule": ["desk rule", "డెస్క్ నియమం"],

  drafts: ["Drafts", "ముసాయిదాలు"],
  draftsIdle: ["Starting points for a headline appear here.", "శీర్షికకు ముసాయిదాలు ఇక్కడ కనిపిస్తాయి."],
  draftsNone: ["No sound draft was found. Start from the words above.", "తగిన ముసాయిదా దొరకలేదు. పై పదాలతో మొదలుపెట్టండి."],
  take: ["Use", "వాడండి"],
  source: ["From: ", "మూలం: "],
  ready: ["Words: {0}. Drafts: {1}.", "పదాలు: {0}. ముసాయిదాలు: {1}."],

  "notice.markup": ["HTML was removed from the article.", "వార్త నుంచి HTML తొలగించాం."],
  "notice.script": [null, "ఈ వార్త లిపి, మోడల్ నేర్చుకున్న లిపి వేరు. సూచనలు సరిగా ఉండకపోవచ్చు."],
  "notice.check-language": [
    null,
    "ఈ భాషలో కొన్ని తనిఖీలు మాత్రమే జరుగుతాయి. వ్యతిరేక పదాలు, షరతులు తనిఖీ కావు.",
  ],

  "problem.offline": [
    "The server isn’t answering. Your text is safe in this tab, and you can keep writing.",
    "సర్వర్ స్పందించడం లేదు. మీరు రాసింది ఈ ట్యాబ్‌లో భద్రంగా ఉంది. రాయడం కొనసాగించవచ్చు.",
  ],
  "problem.busy": ["The server is busy. Try again in a moment.", "సర్వర్ రద్దీగా ఉంది. కాసేపట్లో మళ్లీ ప్రయత్నించండి."],
  "problem.large": [
    "This is too large for the server. Try one article at a time.",
    "ఇది చాలా పెద్దగా ఉంది. ఒకసారి ఒక వార్తనే ఇవ్వండి.",
  ],
  "problem.token": [
    "This server needs an access token. Ask whoever runs it.",
    "ఈ సర్వర్‌కు యాక్సెస్ టోకెన్ కావాలి. నిర్వాహకులను అడగండి.",
  ],
  "problem.wrongToken": ["That token wasn’t accepted.", "ఆ టోకెన్ చెల్లలేదు."],
  "problem.refused": ["That didn’t work: {0}", "ఇది కుదరలేదు: {0}"],
  token: ["Access token", "యాక్సెస్ టోకెన్"],
  proceed: ["Continue", "కొనసాగించండి"],
  retry: ["Try again", "మళ్లీ ప్రయత్నించండి"],
};

export let language = preferences.get("language") ?? (navigator.language.startsWith("te") ? "te" : "en");

/** The label in the chosen language, or undefined if it has none. */
export function label(key, ...values) {
  return LABELS[key]?.[language === "te" ? 1 : 0]?.replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export function chooseLanguage(code) {
  language = code;
  preferences.set("language", code);
}

export function labelPage() {
  const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
  document.documentElement.lang = language;
  each("[data-label]", (node) => (node.textContent = label(node.dataset.label)));
  each("[data-placeholder]", (node) => (node.placeholder = label(node.dataset.placeholder)));
  each("[data-name]", (node) => node.setAttribute("aria-label", label(node.dataset.name)));
  each("#languages button", (node) => node.setAttribute("aria-pressed", node.lang === language));
}
