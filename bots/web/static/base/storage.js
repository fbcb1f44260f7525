// What this browser remembers. Every tab sees a change at once.

import { useEffect, useMemo, useState } from "./view.js";

const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

/** A value is stored as it is where `fallback` is text or null, and otherwise as JSON. */
export function load(key, fallback) {
  const stored = localStorage.getItem(key);
  if (stored === null) return fallback;
  return fallback === null || typeof fallback === "string" ? stored : JSON.parse(stored);
}

/** An empty value is forgotten. */
export function save(key, value) {
  if (!value || value.length === 0) localStorage.removeItem(key);
  else localStorage.setItem(key, typeof value === "string" ? value : JSON.stringify(value));
  announce();
}

export function forgetAllBut(...kept) {
  for (const key of Object.keys(localStorage))
    if (!kept.includes(key)) localStorage.removeItem(key);
  sessionStorage.clear();
  announce();
}

export function useStored(key, fallback) {
  const stored = localStorage.getItem(key);
  const [, setSeen] = useState(stored);
  useEffect(() => {
    const look = () => setSeen(localStorage.getItem(key));
    look();
    changes.addEventListener("change", look);
    return () => changes.removeEventListener("change", look);
  }, [key]);
  return [useMemo(() => load(key, fallback), [key, stored]), (value) => save(key, value)];
}
