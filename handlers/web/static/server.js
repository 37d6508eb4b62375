// Everything that talks to the server.

import { bookInAddress, state } from "./state.js";

const TIMEOUT_MS = 20000;
const UPLOAD_TIMEOUT_MS = 600000;
const MAX_FILE_BYTES = 50 * 1024 * 1024;

// Its message is a key under "error" in the wording files.
export class Failure extends Error {}

// randomUUID is missing over plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// The chat is shared by all of a person's tabs, so each says which it is and which book it shows.
const tab = newId();

export async function request(path, options = {}, timeout = TIMEOUT_MS) {
  const headers = { ...options.headers, "Inkroom-Tab": tab, "Inkroom-Book": bookInAddress() };
  const response = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(timeout) }).catch(() => null);
  if (response?.status === 401) throw new Failure("locked");
  const body = await response?.json().catch(() => null);
  if (!response?.ok || !body) throw new Failure(body?.error ?? "unreachable");
  return body;
}

export const queryOf = (values) => String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));

export const read = (path, query = {}, book = state.book.id) => request(`api/books/${book}/${path}?${queryOf(query)}`);

export function postJson(path, body, timeout) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) }, timeout);
}

// A message that failed may have arrived all the same. Sent again under its old id, it cannot count twice.
let unconfirmed = null;

export async function post(message, path = "api/messages") {
  const content = JSON.stringify(message);
  const id = message.id ?? (unconfirmed?.content === content ? unconfirmed.id : newId());
  unconfirmed = { content, id };
  const answer = await postJson(path, { ...message, id });
  if (unconfirmed?.id === id && answer.outcome !== "open") unconfirmed = null;
  return answer;
}

export async function upload(files) {
  // A browser that is refused in mid-upload reports only a broken connection.
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_BYTES) throw new Failure("file_too_large");
  const body = new FormData();
  for (const file of files) body.append("file", file);
  await request(`api/files?id=${newId()}`, { method: "POST", body }, UPLOAD_TIMEOUT_MS);
}
