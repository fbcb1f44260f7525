// Calls to the server. Paths are relative, so that the page also works below a proxy's prefix.

import { queryString } from "./address.js";
import { say } from "./words.js";

const DOWNLOAD_KEPT_MS = 60_000;

export class ApiError extends Error {
  /** `status` is 0 where the server could not be reached. `cause` names why a file was refused. */
  constructor(status, reason, cause) {
    super(reason, { cause });
    this.status = status;
  }

  /** Whether the same request may do later. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

/** A template tag that escapes each value, since a document's name may hold `/` or `?`. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

export class Api {
  /** `onRefused` is called when the server does not take the token. */
  constructor(token, onRefused) {
    Object.assign(this, { token, onRefused });
  }

  async send(route, { query = {}, json, headers = {}, ...options } = {}) {
    // A header cannot carry such a token, and fetch would call that a network failure.
    if (/[^\x20-\x7e]/.test(this.token)) throw this.#refusal(401);
    if (json) {
      options = { ...options, method: "POST", body: JSON.stringify(json) };
      headers = { ...headers, "Content-Type": "application/json" };
    }
    headers = { ...headers, Authorization: `Bearer ${this.token}` };
    const address = `.${route}${queryString(query)}`;
    const response = await fetch(address, { ...options, headers }).catch(unreachable);
    if (response.ok) return response;
    const { reason, cause } = await response.json().catch(() => ({}));
    throw this.#refusal(response.status, reason, cause);
  }

  async json(route, options) {
    return (await this.send(route, options)).json().catch(unreachable);
  }

  async blob(route, options) {
    return (await this.send(route, options)).blob().catch(unreachable);
  }

  /** A plain link would carry no token. */
  async download(name, route, query) {
    const link = document.createElement("a");
    // Not of its own type, so that an uploaded HTML file can never be opened as our page.
    const file = new Blob([await this.blob(route, { query })], {
      type: "application/octet-stream",
    });
    link.href = URL.createObjectURL(file);
    link.download = name.split("/").at(-1);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
  }

  /** Server-sent events. `EventSource` cannot send a token. */
  async *events(route, options) {
    const response = await this.send(route, options);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (;;) {
      const { value, done } = await reader.read().catch(unreachable);
      // Callers stop at the last event, so an end that they see came too early.
      if (done) unreachable();
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop();
      for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
    }
  }

  #refusal(status, reason, cause) {
    if (status === 401) this.onRefused();
    if (status === 429) return new ApiError(status, say("tooManyRequests"));
    return new ApiError(status, reason ?? say("unreachable"), cause);
  }
}

function unreachable() {
  throw new ApiError(0, say("unreachable"));
}
