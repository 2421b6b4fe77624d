// Every label as [English, Telugu]. The Telugu is model-written.
import { preferences } from "./storage.js";

const LABELS = {
  tagline: ["Write a headline that its article supports", "వార్తకు తగిన శీర్షిక రాయండి"],
  language: ["Language of the labels", "పేజీ భాష"],
  article: ["Article", "వార్త"],
  open: ["Open…", "తెరవండి…"],
  example: ["Example", "నమూనా"],
  clear: ["Clear", "తుడవండి"],
  undo: ["Undo", "వెనక్కి"],
  redo: ["Redo", "ముందుకు"],
  undone: ["Undone.", "మార్పును వెనక్కి తీసుకున్నాం."],
  redone: ["Redone.", "మార్పును మళ్లీ చేశాం."],
  "note.cleared": ["Cleared. You can get it back until you reload.", "తుడిచేశాం. పేజీని రీలోడ్ చేసేలోపు తిరిగి తేవచ్చు."],
  "note.replaced": ["Your earlier work was put aside.", "మీరు ఇంతకు ముందు రాసినదాన్ని పక్కన పెట్టాం."],
  "note.aside": ["The old headline was put aside with its article.", "పాత శీర్షికను దాని వార్తతో పాటు పక్కన పెట్టాం."],
  "note.taken": ["Your headline was replaced by the one you chose.", "మీ శీర్షిక స్థానంలో మీరు ఎంచుకున్నది వచ్చింది."],
  "note.converted": ["HTML was removed from the article.", "వార్త నుంచి వెబ్ కోడ్‌ను తొలగించాం."],
  bringBack: ["Bring it back", "తిరిగి తెండి"],
  keep: ["Use that headline here", "ఆ శీర్షికనే ఇక్కడ వాడండి"],
  writtenIn: ["Written in", "వార్త భాష"],
  detect: ["Automatic", "ఆటోమేటిక్"],
  detected: ["{0} (automatic)", "{0} (ఆటోమేటిక్)"],
  "language.te": ["Telugu", "తెలుగు"],
  "language.bn": ["Bengali", "బెంగాలీ"],
  "language.en": ["English", "ఇంగ్లీష్"],
  "language.hi": ["Hindi", "హిందీ"],
  "language.kn": ["Kannada", "కన్నడ"],
  "language.ml": ["Malayalam", "మలయాళం"],
  "language.mr": ["Marathi", "మరాఠీ"],
  "language.ta": ["Tamil", "తమిళం"],
  unknown: ["Not known", "తెలియదు"],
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
  outOf: ["{0} of {1} characters", "{0} / {1} అక్షరాలు"],
  syllables: ["A syllable counts as one character, and so does a space.", "గుణింతాలు, ఒత్తులతో కలిపి ఒక అక్షరం. ఖాళీ కూడా ఒకటిగా లెక్క."],
  letters: ["Spaces count too.", "ఖాళీలు కూడా లెక్కలోకి వస్తాయి."],
  codePoints: [
    "Code points are counted, as in a push alert: each letter, vowel sign and space.",
    "పుష్ అలర్ట్‌లో లాగే కోడ్ పాయింట్ల లెక్క: ప్రతి అక్షరం, గుణింతం గుర్తు, పొల్లు, ఖాళీ విడివిడిగా.",
  ],
  deskLimit: ["The desk’s limit is {0}.", "డెస్క్ పరిమితి {0}."],
  badLimit: ["A limit is a whole number from 1 to 999.", "పరిమితి 1 నుంచి 999 లోపు సంఖ్య అయి ఉండాలి."],
  over: ["{0} over", "{0} ఎక్కువ"],
  limit: ["Limit", "పరిమితి"],
  copy: ["Copy", "కాపీ"],
  copied: ["Copied ✓", "కాపీ అయింది ✓"],
  copyAnyway: ["Copy anyway", "అయినా కాపీ"],
  copiedUnchecked: ["Copied, not checked", "తనిఖీ లేకుండా కాపీ అయింది"],
  copiedWords: ["Copied, meaning not checked", "అర్థం తనిఖీ లేకుండా కాపీ అయింది"],
  held: [
    "Not copied: the meaning is still being checked. Wait, or copy anyway.",
    "కాపీ కాలేదు: అర్థం తనిఖీ ఇంకా జరుగుతోంది. కాసేపు ఆగండి, లేదా అయినా కాపీ చేయండి.",
  ],
  notCopied: ["Not copied yet.", "ఇంకా కాపీ కాలేదు."],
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
  wordsClear: ["The word checks found nothing.", "పదాల తనిఖీలో ఏమీ దొరకలేదు."],
  "meaning.done": ["Words and meaning were checked.", "పదాలు, అర్థం రెండూ తనిఖీ అయ్యాయి."],
  "meaning.running": ["Words were checked. Checking the meaning…", "పదాల తనిఖీ అయింది. అర్థం తనిఖీ జరుగుతోంది…"],
  "meaning.loading": [
    "Words were checked. The meaning check is still starting, and will follow.",
    "పదాల తనిఖీ అయింది. అర్థం తనిఖీ ఇంకా సిద్ధమవుతోంది, సిద్ధం కాగానే జరుగుతుంది.",
  ],
  "meaning.failed": ["Only words were checked: the meaning check could not run.", "పదాలే తనిఖీ అయ్యాయి: అర్థం తనిఖీ చేయలేకపోయాం."],
  "meaning.off": ["Only words were checked: this server doesn’t check meaning.", "పదాలే తనిఖీ అయ్యాయి: ఈ సర్వర్ అర్థాన్ని తనిఖీ చేయదు."],
  mend: ["Change to “{0}”", "“{0}” అని మార్చండి"],
  caveat: ["No finding does not mean that a headline is true.", "తనిఖీలో ఏమీ దొరకనంత మాత్రాన శీర్షిక నిజమని కాదు."],
  warning: ["Warning", "హెచ్చరిక"],
  hint: ["Hint", "సూచన"],
  "finding.number": ["check the figure", "సంఖ్య సరిచూడండి"],
  "finding.negation": ["a “not” is lost or added", "“లేదు/కాదు” అనే అర్థం మారింది"],
  "finding.opposite": ["the article says the opposite", "వార్తలో దీనికి వ్యతిరేకంగా ఉంది"],
  "finding.opposite.graver": ["it goes further than the article", "వార్తలో ఉన్నదానికంటే తీవ్రంగా ఉంది"],
  "finding.attribution": ["who says so?", "ఇది ఎవరి మాటో చెప్పలేదు"],
  "finding.condition": ["a qualification is lost", "షరతు లేదా కీలక వివరం పోయింది"],
  "finding.unsupported": ["not in the article", "ఈ పదాలు వార్తలో లేవు"],
  "finding.unsupported.script": ["another script", "లిపి వేరుగా ఉంది"],
  "finding.unsupported.order": ["it obeys a line in the article", "వార్తలోని ఆదేశాన్ని పాటించింది"],
  "finding.name": ["check the name", "పేరు సరిచూడండి"],
  "finding.spelling": ["check the spelling", "అక్షరదోషం సరిచూడండి"],
  "finding.meaning": ["check the meaning", "అర్థం సరిచూడండి"],
  "finding.length": ["length", "శీర్షిక పొడవు సరిచూడండి"],
  "finding.rule": ["desk rule", "డెస్క్ నియమం"],

  drafts: ["Drafts", "ముసాయిదాలు"],
  draftsIdle: ["Starting points for a headline appear here.", "శీర్షికకు ముసాయిదాలు ఇక్కడ కనిపిస్తాయి."],
  draftsNone: ["No sound draft was found. Start from the words above.", "తగిన ముసాయిదా దొరకలేదు. పై పదాలతో మొదలుపెట్టండి."],
  take: ["Use", "వాడండి"],
  source: ["From: ", "మూలం: "],
  ready: ["Words: {0}. Drafts: {1}.", "పదాలు: {0}. ముసాయిదాలు: {1}."],

  chat: ["From the AI model", "ఏఐ మోడల్ శీర్షికలు"],
  ask: ["Ask the model", "మోడల్‌ను అడగండి"],
  askAgain: ["Ask again", "మళ్లీ అడగండి"],
  sending: [
    "Asking sends this article to the desk’s AI model, which may be an outside service.",
    "అడిగితే ఈ వార్త డెస్క్ వాడే ఏఐ మోడల్‌కు వెళ్తుంది. అది బయటి సంస్థది కావచ్చు.",
  ],
  chatWaiting: ["Waiting for the model… You can keep writing your headline.", "మోడల్ జవాబు కోసం చూస్తున్నాం… మీరు శీర్షిక రాస్తూ ఉండొచ్చు."],
  chatReady: ["Headlines from the model: {0}.", "మోడల్ రాసిన శీర్షికలు: {0}."],
  chatOutdated: [
    "The article, its language or the limit has changed since you asked. Ask again for headlines that fit.",
    "మీరు అడిగిన తర్వాత వార్త, దాని భాష లేదా పరిమితి మారింది. సరిపోయే శీర్షికల కోసం మళ్లీ అడగండి.",
  ],

  // The server's notices, by their kind. Its own wording is for the command line.
  "notice.markup": [
    "Web code (HTML) in the article is skipped when it is read.",
    "వార్తలోని వెబ్ కోడ్‌ను వదిలేసి, మిగతాది చదువుతాం.",
  ],
  "notice.script": [
    "This server has not learned from articles in this language, so its words and drafts may be poor.",
    "ఈ భాషలోని వార్తలను ఈ సర్వర్ నేర్చుకోలేదు. పదాలు, ముసాయిదాలు సరిగా ఉండకపోవచ్చు.",
  ],
  "notice.no-model": [
    "This server has not learned from {0} headlines, so its words and drafts may be rough.",
    "{0} శీర్షికలను ఈ సర్వర్ నేర్చుకోలేదు. పదాలు, ముసాయిదాలు సరిగా ఉండకపోవచ్చు.",
  ],
  "notice.language": [
    "This article’s language isn’t one that this server knows, so expect rough results. If it is in the list below, choose it.",
    "ఈ వార్త భాష ఈ సర్వర్‌కు తెలియదు, ఫలితాలు సరిగా ఉండకపోవచ్చు. కింది జాబితాలో ఆ భాష ఉంటే ఎంచుకోండి.",
  ],
  "notice.damaged": [
    "This text looks damaged, as if copied from a PDF or typed in an old font. Its words may be misread, so get a clean copy.",
    "ఇందులో అక్షరాలు పాడైనట్లున్నాయి. పీడీఎఫ్ నుంచి కాపీ చేసినా, పాత ఫాంట్‌లో టైప్ చేసినా ఇలా అవుతుంది. పదాలను తప్పుగా చదవవచ్చు, సరైన ప్రతిని తీసుకోండి.",
  ],
  "notice.check-language": [
    "This language gets only part of the check. Look for yourself for a lost “not”, an opposite, a dropped condition or a claim stated as fact.",
    "ఈ భాషలో కొన్ని తనిఖీలు మాత్రమే జరుగుతాయి. “లేదు/కాదు”, వ్యతిరేక పదాలు, షరతులు, ఎవరి మాట అనేవి మీరే సరిచూడండి.",
  ],
  "notice.meaning": ["The meaning check could not run.", "అర్థం తనిఖీ చేయలేకపోయాం."],
  "notice.meaning-loading": ["The meaning check is still starting.", "అర్థం తనిఖీ ఇంకా సిద్ధమవుతోంది."],
  "notice.no-draft": [
    "No draft: no statement near the top of the story stands alone as a headline. Start from the words above.",
    "ముసాయిదా లేదు: వార్త మొదట్లో శీర్షికగా నిలబడే వాక్యం దొరకలేదు. పై పదాలతో మొదలుపెట్టండి.",
  ],
  "notice.no-draft-limit": [
    "No draft: the story’s news doesn’t fit in {0} characters. Start from the words above.",
    "ముసాయిదా లేదు: వార్తలోని ప్రధాన విషయం {0} అక్షరాల్లో పట్టడం లేదు. పై పదాలతో మొదలుపెట్టండి.",
  ],
  "notice.no-draft-stops": [
    "No draft: the text has too few full stops to tell where its sentences end.",
    "ముసాయిదా లేదు: చుక్కలు సరిగా లేకపోవడంతో వాక్యాలు ఎక్కడ ముగుస్తాయో తెలియడం లేదు.",
  ],
  "notice.chat-down": [
    "The model can’t be reached. Ask again later, or tell whoever runs this server.",
    "మోడల్ అందుబాటులో లేదు. కాసేపాగి మళ్లీ అడగండి, లేదా నిర్వాహకులకు చెప్పండి.",
  ],
  "notice.chat-busy": ["The model is busy. Ask again in a minute.", "మోడల్ రద్దీగా ఉంది. ఒక నిమిషం ఆగి మళ్లీ అడగండి."],
  "notice.chat-slow": ["The model took too long to answer. Ask again later.", "మోడల్ సమయానికి జవాబు ఇవ్వలేదు. కాసేపాగి మళ్లీ అడగండి."],
  "notice.chat-cut": [
    "The model’s answer broke off before a whole headline. Ask again.",
    "శీర్షిక పూర్తి కాకముందే మోడల్ జవాబు ఆగిపోయింది. మళ్లీ అడగండి.",
  ],
  "notice.chat-refused": [
    "The model’s service refused the request. Tell whoever runs this server.",
    "మోడల్ ఈ అభ్యర్థనను తిరస్కరించింది. నిర్వాహకులకు చెప్పండి.",
  ],
  "notice.chat-empty": ["The model gave no headline. Ask again.", "మోడల్ శీర్షిక ఏదీ ఇవ్వలేదు. మళ్లీ అడగండి."],
  "notice.chat-partial": [
    "The model failed midway, so these may be fewer or rougher than usual.",
    "మోడల్ మధ్యలో ఆగిపోయింది. అందుకే శీర్షికలు తక్కువగా రావచ్చు, లేదా సరిగా ఉండకపోవచ్చు.",
  ],
  "notice.chat-long": [
    "The article is long, so the model read only its opening.",
    "వార్త పెద్దది కావడంతో మోడల్ మొదటి భాగాన్నే చదివింది.",
  ],
  "notice.generator": ["A draft that ran on too long was left out.", "మరీ పొడవుగా ఉన్న ఒక ముసాయిదాను వదిలేశాం."],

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
  "problem.wrongAgain": [
    "That token wasn’t accepted either (try {0}). Ask whoever runs the server.",
    "ఈ టోకెన్ కూడా చెల్లలేదు ({0}వ ప్రయత్నం). నిర్వాహకులను అడగండి.",
  ],
  "problem.longArticle": [
    "This text is too long: it has {0} characters, and the most is {1}. Paste one article at a time.",
    "ఇది మరీ పొడవుగా ఉంది: {0} అక్షరాలు ఉన్నాయి, పరిమితి {1}. ఒకసారి ఒక వార్తనే పేస్ట్ చేయండి.",
  ],
  "problem.longHeadline": [
    "This headline is too long to check. Did the article go into the headline’s box?",
    "ఈ శీర్షిక తనిఖీ చేయలేనంత పొడవుగా ఉంది. వార్తను శీర్షిక పెట్టెలో పేస్ట్ చేశారా?",
  ],
  "problem.invalid": [
    "The server can’t read this text as it stands. If you chose a language, try “Automatic”.",
    "దీన్ని సర్వర్ చదవలేకపోయింది. మీరు భాషను ఎంచుకుని ఉంటే “ఆటోమేటిక్” ప్రయత్నించండి.",
  ],
  "problem.address": [
    "The server doesn’t take requests from this web address. Ask whoever runs it.",
    "ఈ వెబ్ చిరునామా నుంచి వచ్చే అభ్యర్థనలను సర్వర్ తీసుకోదు. నిర్వాహకులను అడగండి.",
  ],
  "problem.failed": [
    "Something went wrong on the server. Your text is safe. If it happens again, tell whoever runs it.",
    "సర్వర్‌లో పొరపాటు జరిగింది. మీరు రాసింది భద్రంగా ఉంది. మళ్లీ ఇలా జరిగితే నిర్వాహకులకు చెప్పండి.",
  ],
  "problem.fileEmpty": [
    "No story was found in “{0}”. If it holds only pictures, type or paste the text.",
    "“{0}”లో వార్త ఏదీ లేదు. అందులో చిత్రాలే ఉంటే, వార్తను టైప్ లేదా పేస్ట్ చేయండి.",
  ],
  "problem.fileKind": [
    "“{0}” is not a kind of file that opens here. Save it as .docx, .txt or .html, or paste its text.",
    "“{0}” లాంటి ఫైళ్లు ఇక్కడ తెరుచుకోవు. .docx, .txt లేదా .html గా సేవ్ చేయండి, లేదా వార్తను పేస్ట్ చేయండి.",
  ],
  "problem.fileLarge": [
    "“{0}” is too large. Paste one article from it instead.",
    "“{0}” చాలా పెద్దగా ఉంది. అందులోని ఒక వార్తను పేస్ట్ చేయండి.",
  ],
  "problem.fileWord": [
    "“{0}” can’t be read as a Word document. Save it again without a password, or paste its text.",
    "“{0}”ను వర్డ్ ఫైలుగా చదవలేకపోయాం. పాస్‌వర్డ్ లేకుండా మళ్లీ సేవ్ చేయండి, లేదా వార్తను పేస్ట్ చేయండి.",
  ],
  "problem.fileText": [
    "“{0}” can’t be read as text. Save it again as Unicode (UTF-8), or paste its text.",
    "“{0}”లోని అక్షరాలను చదవలేకపోయాం. యూనికోడ్‌లో మళ్లీ సేవ్ చేయండి, లేదా వార్తను పేస్ట్ చేయండి.",
  ],
  "problem.filePage": [
    "“{0}” can’t be read as a web page. Open it in your browser, and paste the story.",
    "“{0}”ను వెబ్ పేజీగా చదవలేకపోయాం. దాన్ని బ్రౌజర్‌లో తెరిచి, వార్తను పేస్ట్ చేయండి.",
  ],
  "problem.fileLocked": [
    "“{0}” can’t be opened. It may be a folder, or in use by another program.",
    "“{0}” తెరుచుకోలేదు. అది ఫోల్డర్ కావచ్చు, లేదా వేరే ప్రోగ్రామ్‌లో తెరిచి ఉండొచ్చు.",
  ],
  "problem.filesSeveral": [
    "Only the first file, “{0}”, was opened. Drop one file at a time.",
    "మొదటి ఫైలు “{0}” మాత్రమే తెరిచాం. ఒకసారి ఒక ఫైలునే ఇవ్వండి.",
  ],
  "problem.fileUnsent": [
    "“{0}” wasn’t opened, as the server couldn’t take it. Try again in a moment.",
    "సర్వర్ తీసుకోలేకపోవడంతో “{0}” తెరుచుకోలేదు. కాసేపట్లో మళ్లీ ప్రయత్నించండి.",
  ],
  dismiss: ["Close", "మూసేయండి"],
  token: ["Access token", "యాక్సెస్ టోకెన్"],
  proceed: ["Continue", "కొనసాగించండి"],
  retry: ["Try again", "మళ్లీ ప్రయత్నించండి"],
};

export let language = preferences.get("language") ?? (navigator.language.startsWith("te") ? "te" : "en");

/** The label in the chosen language, or undefined if it has none. */
export function label(key, ...values) {
  return LABELS[key]?.[language === "te" ? 1 : 0]?.replace(/\{(\d)\}/g, (_, index) => values[index]);
}

/** A language's name in the labels' language. */
export function languageName(code) {
  const names = new Intl.DisplayNames(language, { type: "language", fallback: "none" });
  return label(`language.${code}`) ?? (code && names.of(code)) ?? label("unknown");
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
