// Everything that talks to the server.

const TIMEOUT_MS = 15000;

// Its message is a key under "error" in the wording files.
export class Failure extends Error {}

async function request(path, options = {}) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  if (response?.status === 401) throw new Failure("locked");
  const body = await response?.json().catch(() => null);
  if (!response?.ok || !body) throw new Failure(body?.error ?? "unreachable");
  return body;
}

export const fetchWords = () => request("api/words");

export const fetchConversation = (cursor) => request(`api/conversation?${new URLSearchParams(cursor)}`);

// A message that failed may have arrived all the same. Sent again under its old id, it cannot count twice.
let unconfirmed = null;

export async function post(message) {
  const content = JSON.stringify(message);
  const id = message.id ?? (unconfirmed?.content === content ? unconfirmed.id : newId());
  unconfirmed = { content, id };
  const headers = { "Content-Type": "application/json" };
  await request("api/messages", { method: "POST", headers, body: JSON.stringify({ ...message, id }) });
  if (unconfirmed?.id === id) unconfirmed = null;
}

// randomUUID is missing over plain HTTP.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
