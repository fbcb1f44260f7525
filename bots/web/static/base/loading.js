// Fetching what a component shows, and keeping it true.

import { useEffect, useRef, useState } from "./view.js";

const RETRY_MS = 2000;

/** Ends early when the browser comes back online, or `signal` aborts. */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      removeEventListener("online", end);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    addEventListener("online", end);
    signal?.addEventListener("abort", end);
  });
}

/** Runs `work` until it succeeds, or fails in a way that will not pass. */
export async function persist(work, { signal, onTrouble }) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!error.isPassing || signal?.aborted) throw error;
      onTrouble(error);
      await pause(RETRY_MS, signal);
    }
  }
}

/**
 * `{ value, error, reload }` of `load(signal)`, which runs again when `inputs` change. Until then
 * the earlier value stays. `every(value)` may give the milliseconds after which to look again.
 */
export function useLoaded(load, inputs, every = () => null) {
  const [state, setState] = useState({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const fail = (error) => signal.aborted || setState((earlier) => ({ ...earlier, error }));
    const keepLoading = async () => {
      while (!signal.aborted) {
        const value = await persist(() => load(signal), { signal, onTrouble: fail });
        if (signal.aborted) return;
        setState({ value });
        if (!every(value)) return;
        do await pause(every(value), signal);
        while (document.hidden && !signal.aborted);
      }
    };
    keepLoading().catch(fail);
    return () => leaving.abort();
  }, [...inputs, round]);
  return { ...state, reload: () => setRound((number) => number + 1) };
}

/** `[ref, isSeen]`: whether the element with that ref has ever been on the screen. */
export function useSeen() {
  const ref = useRef();
  const [isSeen, setIsSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) setIsSeen(true);
    });
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, isSeen];
}
