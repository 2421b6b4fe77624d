// Calls to the server. A failure is a Problem, whose kind names a label.
import { tab } from "./storage.js";

const BUSY_WAIT_MS = 700;
const TIMEOUT_MS = 60_000;
const KINDS = { 401: "token", 413: "large", 502: "offline", 503: "busy", 504: "offline" };

export class Problem extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

async function send(url, { signal, headers, ...options }) {
  const token = tab.get("token");
  if (token) headers = { ...headers, Authorization: `Bearer ${token}` };
  signal = AbortSignal.any?.([signal, AbortSignal.timeout(TIMEOUT_MS)]) ?? signal;
  const response = await fetch(url, { ...options, signal, headers, cache: "no-store" }).catch(() => {
    throw new Problem("offline");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (response.ok) throw new Problem("offline");
  const kind = response.status === 401 && token ? "wrongToken" : KINDS[response.status];
  throw new Problem(kind ?? "refused", answer?.error?.message ?? `HTTP ${response.status}`);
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

function post(url, type, body, signal) {
  return call(url, { method: "POST", headers: { "Content-Type": type }, body, signal });
}

export const headlines = (request, signal) => post("v1/headlines", "application/json", JSON.stringify(request), signal);

export const example = (signal) => call("v1/example", { signal });

/** Only the file's ending is sent: its name could give the story away in a proxy's log. */
export function readDocument(file, signal) {
  const ending = file.name.match(/\.\w+$/)?.[0] ?? ".txt";
  return post(`v1/documents?name=story${ending}`, "application/octet-stream", file, signal);
}
