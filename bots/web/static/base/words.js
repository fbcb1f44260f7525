// The page's own words. Each phrase is `[English, Korean]`, and "page|pages" chooses by `count`.

import admin from "../words/admin.js";
import chat from "../words/chat.js";
import frame from "../words/frame.js";
import library from "../words/library.js";
import { load } from "./storage.js";

const WORDS = { ...frame, ...chat, ...library, ...admin };

export const language = () => load("language", navigator.language.startsWith("ko") ? "ko" : "en");

export function say(name, values = {}) {
  const form = WORDS[name][language() === "ko" ? 1 : 0].split("|").at(values.count === 1 ? 0 : -1);
  return form.replace(/\{(\w+)\}/g, (_, key) =>
    key === "count" ? number(values[key]) : values[key],
  );
}

/** For what the server names, and a newer server may name more of. */
export const sayIfKnown = (name, otherwise) => (name in WORDS ? say(name) : otherwise);

export const number = (value) => value.toLocaleString(language());

export const day = (time) => new Date(time).toLocaleDateString(language(), { dateStyle: "medium" });

export const moment = (time) =>
  new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

/** Those of `facts` that are not empty, in one line. */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** Whether `text` has every word of `search`, in any case and however its Hangul was typed. */
export function matches(text, search = "") {
  const plain = (words) => words.normalize("NFKC").toLowerCase();
  const searched = plain(text);
  return plain(search)
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
