// This browser's conversations. The server keeps their turns, and lists them to nobody.

const KEPT = 50;
const TITLE_CHARACTERS = 80;

/** Newest first, each `{ id, title, collection }`. */
export const savedSessions = () => JSON.parse(localStorage.getItem("sessions") ?? "[]");

const save = (sessions) => localStorage.setItem("sessions", JSON.stringify(sessions));

export function startSession(question, collection) {
  // Made here, so that a reload finds the conversation even before the server's first event.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const session = { id, title: question.slice(0, TITLE_CHARACTERS), collection };
  save([session, ...savedSessions()].slice(0, KEPT));
  return session;
}

export function forgetSession({ id }) {
  save(savedSessions().filter((session) => session.id !== id));
}
