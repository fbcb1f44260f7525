// Calls to the server. Paths are relative, so that the page also works below a proxy's prefix.

import { say } from "./words.js";

export class ApiError extends Error {
  /** `status` is 0 where the server could not be reached. */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }

  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

export class Api {
  constructor(token) {
    this.token = token;
  }

  async send(path, { query = {}, json, headers = {}, ...options } = {}) {
    const given = Object.entries(query).filter(([, value]) => value);
    const address = `.${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
    if (json) {
      options = { ...options, method: "POST", body: JSON.stringify(json) };
      headers = { ...headers, "Content-Type": "application/json" };
    }
    headers = { ...headers, Authorization: `Bearer ${this.token}` };
    const response = await fetch(address, { ...options, headers }).catch(unreachable);
    if (response.ok) return response;
    const { reason } = await response.json().catch(() => ({}));
    throw new ApiError(response.status, reason ?? say("unreachable"));
  }

  async json(path, options) {
    return (await this.send(path, options)).json();
  }

  /** Server-sent events. `EventSource` can send neither a token nor a body. */
  async *events(path, options) {
    const headers = { Accept: "text/event-stream" };
    const response = await this.send(path, { ...options, headers });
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
}

function unreachable() {
  throw new ApiError(0, say("unreachable"));
}
