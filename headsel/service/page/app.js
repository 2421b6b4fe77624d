// The page's state, and what changes it.
import * as api from "./api.js";
import { announce, byId } from "./dom.js";
import { chooseLanguage, label, labelPage } from "./labels.js";
import { hideResults, render } from "./render.js";
import { tab } from "./storage.js";
import { localised } from "./text.js";
import { findingTitle } from "./views.js";
import { offers } from "./words.js";

const PAUSE_MS = { article: 350, headline: 150, limit: 350 };
const RECONNECT_MS = 2000;
const BLANK = { body: "", headline: "", example: false };
const [article, headline, limit] = ["article", "headline", "limit"].map(byId);

const state = {
  work: { ...BLANK, limit: null, ...tab.get("work") },
  previous: null, // the work that was last cleared or replaced
  analysis: null, // the answer for this body and limit
  check: null, // the answer for this headline too
  problem: null,
};
let pending = new AbortController();
let timer;
let retry;

/** One thing is awaited at a time: whatever happens next makes its reply out of date. */
function cancel() {
  clearTimeout(timer);
  pending.abort();
  pending = new AbortController();
  retry = ask;
}

async function attempt(request, use) {
  cancel();
  const { signal } = pending;
  try {
    const answer = await request(signal);
    if (signal.aborted) return;
    state.problem = null;
    use(answer);
  } catch (problem) {
    if (signal.aborted) return;
    if (!(problem instanceof api.Problem)) throw problem;
    state.problem = problem;
    retry = () => attempt(request, use);
    if (problem.kind === "offline") timer = setTimeout(retry, RECONNECT_MS);
  }
  render(state);
}

function accept(reply) {
  const answer = localised(reply);
  const news = [];
  if (!state.analysis) {
    state.analysis = answer;
    news.push(label("ready", offers(answer).length, answer.drafts.length));
    // Spans count in the text without its HTML. `work.body` keeps the original until the next edit.
    if (article.value !== answer.text) article.value = answer.text;
  }
  if (state.work.headline.trim()) {
    state.check = answer;
    news.push(answer.findings.map(findingTitle).join(". ") || label("checkNone"));
  }
  announce(news.join(" "));
}

function ask() {
  const { work, analysis } = state;
  if (!work.body.trim() || (analysis && !work.headline.trim())) {
    state.problem = null;
    return render(state);
  }
  const request = {
    body: work.body,
    headline: work.headline.trim() || undefined,
    max_chars: work.limit ?? undefined,
    n: analysis ? 0 : undefined,
  };
  attempt((signal) => api.headlines(request, signal), accept);
}

function change(changes, pause = 0) {
  cancel();
  const before = state.work;
  state.work = { ...before, ...changes };
  if (state.work.body !== before.body || state.work.limit !== before.limit) state.analysis = null;
  state.check = null;
  tab.set("work", state.work);
  render(state);
  timer = setTimeout(ask, pause);
}

function load(work) {
  article.value = work.body;
  headline.value = work.headline;
  byId("restore").hidden = true;
  state.analysis = null;
  byId("scroller").scrollTop = 0;
  change(work);
}

function replaceWork(work) {
  const { body, headline, example } = state.work;
  if (body || headline) state.previous = { body, headline, example };
  else if (work === state.previous) state.previous = null;
  load({ ...BLANK, ...work });
}

function openFile(file) {
  if (!file) return;
  attempt(
    (signal) => api.readDocument(file, signal),
    (read) => replaceWork({ body: read.text, headline: read.headline ?? "" }),
  );
}

function openExample() {
  attempt(api.example, ({ text }) => {
    if (document.activeElement === byId("try")) byId("example").focus();
    replaceWork({ body: text, example: true });
  });
}

function watch(field, read) {
  const edited = () => change(read(), PAUSE_MS[field.id]);
  field.addEventListener("compositionend", edited);
  field.addEventListener("input", (event) => {
    if (!event.isComposing) return edited();
    cancel();
    hideResults(field);
    tab.set("work", { ...state.work, ...read() });
  });
}

watch(article, () => ({
  body: article.value,
  example: state.work.example && article.value.slice(0, 40) === state.work.body.slice(0, 40),
}));
watch(headline, () => ({ headline: headline.value }));
watch(limit, () => ({ limit: (limit.validity.valid && limit.valueAsNumber) || null }));

byId("example").onclick = byId("try").onclick = openExample;
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
};
byId("clear").onclick = () => {
  replaceWork(BLANK);
  article.focus();
  announce(label("cleared"));
};
byId("undo").onclick = () => {
  replaceWork(state.previous);
  article.focus();
};
byId("why").onclick = () => byId("why").setAttribute("aria-expanded", byId("chips").classList.toggle("explained"));
byId("retry").onclick = () => retry();
byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  tab.set("token", byId("token").value.trim());
  retry();
};

for (const button of byId("languages").children) {
  button.onclick = () => {
    chooseLanguage(button.lang);
    labelPage();
    render(state);
  };
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("story").classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}

labelPage();
limit.value = state.work.limit ?? "";
load(state.work);
