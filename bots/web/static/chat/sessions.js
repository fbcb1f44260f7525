// This browser's conversations, drafts and unsent questions. The server keeps the turns, and
// lists conversations to nobody.

import { load, save } from "../base/storage.js";

const TITLE_CHARACTERS = 80;

export const draftKey = (id = "") => `draft:${id}`;
export const unsentKey = (id) => `unsent:${id}`;

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Adds the conversation to the list, newest first, or gives it another title. */
export function keepSession({ id, title, collection }) {
  const sessions = load("sessions", []);
  const kept = { id, title: [...title].slice(0, TITLE_CHARACTERS).join(""), collection };
  const isKnown = sessions.some((session) => session.id === id);
  save("sessions", isKnown ? sessions.map((s) => (s.id === id ? kept : s)) : [kept, ...sessions]);
}

export function forgetSession(id) {
  save("sessions", load("sessions", []).filter((session) => session.id !== id));
  for (const key of [draftKey(id), unsentKey(id)]) save(key, null);
}

/** A question waits here until the server has it, so that no outage or reload can lose it. */
export function queueQuestion(id, question) {
  save(unsentKey(id), [...load(unsentKey(id), []), { ...question, message_id: randomId() }]);
}

/** Without `changes`, the question leaves the queue. */
export function updateQuestion(id, { message_id }, changes) {
  const update = (question) => {
    if (question.message_id !== message_id) return [question];
    return changes ? [{ ...question, ...changes }] : [];
  };
  save(unsentKey(id), load(unsentKey(id), []).flatMap(update));
}
