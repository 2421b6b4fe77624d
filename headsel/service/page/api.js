// Calls to the server. A failure is a Problem, whose kind names a label: the server's own
// messages are for programmers, and are never shown.
import { tab } from "./storage.js";

const BUSY_WAIT_MS = 700;
const TIMEOUT_MS = { usual: 60_000, chat: 900_000 }; // the server gives up on a chat model sooner
const MOST = { body: 100_000, headline: 1000, fileBytes: 10 * 2 ** 20 };
const KINDS = { 400: "address", 401: "token", 403: "address", 408: "busy", 413: "large", 422: "invalid", 429: "busy", 502: "offline", 503: "busy", 504: "offline" };
const UNREADABLE = { docx: "fileWord", txt: "fileText", html: "filePage", htm: "filePage" };

export class Problem extends Error {
  /** The `values` fill the label's blanks. */
  constructor(kind, ...values) {
    super(kind);
    Object.assign(this, { kind, values, wantsToken: ["token", "wrongToken"].includes(kind) });
  }
}

async function send(url, { signal, headers, wait = "usual", ...options }) {
  const token = tab.get("token");
  if (/[^ -~]/.test(token)) throw new Problem("wrongToken"); // no header can carry it
  if (token) headers = { ...headers, Authorization: `Bearer ${token}` };
  signal = AbortSignal.any?.([signal, AbortSignal.timeout(TIMEOUT_MS[wait])]) ?? signal;
  const response = await fetch(url, { ...options, signal, headers, cache: "no-store" }).catch(() => {
    throw new Problem("offline");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (response.ok) throw new Problem("offline");
  throw new Problem(response.status === 401 && token ? "wrongToken" : (KINDS[response.status] ?? "failed"));
}

async function call(url, options) {
  try {
    return await send(url, options);
  } catch (problem) {
    if (problem.kind !== "busy") throw problem;
    await new Promise((resolve) => setTimeout(resolve, BUSY_WAIT_MS));
    return send(url, options);
  }
}

function post(url, type, body, signal, wait) {
  return call(url, { method: "POST", headers: { "Content-Type": type }, body, signal, wait });
}

export const settings = (signal) => call("v1/settings", { signal });

export async function headlines(question, signal) {
  for (const [key, kind] of [["body", "longArticle"], ["headline", "longHeadline"]]) {
    const { length } = [...(question[key] ?? "")];
    if (length > MOST[key]) throw new Problem(kind, length.toLocaleString("en"), MOST[key].toLocaleString("en"));
  }
  // Half an emoji, as a careless cut leaves, is no reason to refuse an article.
  const json = JSON.stringify(question, (_, value) => value?.toWellFormed?.() ?? value);
  return post("v1/headlines", "application/json", json, signal, question.chat ? "chat" : "usual");
}

export async function example(signal) {
  return { body: asInBox((await call("v1/example", { signal })).text), example: true };
}

const asInBox = (text) => text.replace(/\r\n?/g, "\n");

/** Only the file's ending is sent: its name could give the story away in a proxy's log. */
export async function readDocument(file, signal) {
  const ending = file.name.match(/\.(\w+)$/)?.[1].toLowerCase() ?? "txt";
  const refuse = (kind) => Promise.reject(new Problem(kind, file.name));
  if (!Object.hasOwn(UNREADABLE, ending)) return refuse("fileKind");
  if (file.size > MOST.fileBytes) return refuse("fileLarge");
  const bytes = await file.arrayBuffer().catch(() => refuse("fileLocked"));
  if (!bytes.byteLength) return refuse("fileEmpty");
  const read = await post(`v1/documents?name=story.${ending}`, "application/octet-stream", bytes, signal).catch(
    ({ kind, wantsToken }) =>
      refuse(wantsToken ? kind : ({ large: "fileLarge", invalid: UNREADABLE[ending] }[kind] ?? "fileUnsent")),
  );
  if (!/[\p{L}\p{N}]/u.test(read.text)) return refuse("fileEmpty");
  return { body: asInBox(read.text), headline: read.headline.replace(/\s+/g, " ") };
}
