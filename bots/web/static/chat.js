// The conversation on screen: asking, following a turn's steps, and reading history back.

import { renderAnswer } from "./answer.js";
import { byId, element, isWide, toast } from "./dom.js";
import { renderInline } from "./markdown.js";
import { placeAt } from "./places.js";
import { startSession } from "./sessions.js";
import { language, say } from "./words.js";

const RECONNECT_MS = 2000;
// Safari ends a composition before the key that ended it arrives, and marks the key with this code.
const COMPOSING_KEY = 229;

export class Chat {
  session = null;
  collection = null;
  #leaving = new AbortController();

  /** `onStart` is called with the session that a first question began. */
  constructor(api, viewer, onStart) {
    Object.assign(this, { api, viewer, onStart });
    const question = byId("question");
    question.oninput = () => {
      question.style.height = "auto";
      question.style.height = `${question.scrollHeight}px`;
    };
    question.onkeydown = (event) => {
      const composing = event.isComposing || event.keyCode === COMPOSING_KEY;
      if (event.key !== "Enter" || event.shiftKey || composing) return;
      event.preventDefault();
      byId("composer").requestSubmit();
    };
    byId("composer").onsubmit = (event) => {
      event.preventDefault();
      const text = question.value.trim();
      question.value = "";
      question.oninput();
      if (text) this.ask(text);
    };
  }

  /** Show a saved session, or with null an empty one. */
  async open(session) {
    this.#leaving.abort();
    const { signal } = (this.#leaving = new AbortController());
    this.session = session;
    byId("turns").replaceChildren();
    byId("welcome").hidden = Boolean(session);
    if (!session) return;
    try {
      const query = { session_id: session.id };
      const { turns } = await this.api.json("/api/agent/history", { query, signal });
      byId("welcome").hidden = turns.length > 0;
      for (const { turn, query: text, reply } of turns) {
        const node = this.#addTurn(text);
        if (reply) this.#finish(node, reply);
        else this.#follow(node, turn);
      }
      byId("turns").lastChild?.scrollIntoView();
    } catch (error) {
      if (!signal.aborted) toast(error.message);
    }
  }

  ask(query) {
    if (!this.session) {
      this.session = startSession(query, this.collection);
      this.onStart(this.session);
    }
    const { id: session_id, collection } = this.session;
    const document = byId("scope").value || null;
    const json = { query, session_id, collection, document, locale: language() };
    // Not aborted on leaving: the question must reach the server even so.
    this.#follow(this.#addTurn(query), null, this.api.events("/api/agent/ask", { json }));
  }

  #addTurn(query) {
    const steps = element("ol.steps");
    const node = element("article.turn", {}, element("h2.query", {}, query), steps);
    byId("welcome").hidden = true;
    byId("turns").append(node);
    node.scrollIntoView();
    return node;
  }

  /** Show the turn's events until its answer. A stream that breaks is taken up again. */
  async #follow(node, turn, events = null) {
    const { signal } = this.#leaving;
    const query = { session_id: this.session.id };
    const steps = node.querySelector(".steps");
    while (!signal.aborted) {
      events ??= this.api.events(`/api/agent/turns/${turn}`, { query, signal });
      try {
        const seen = [];
        for await (const event of events) {
          if (signal.aborted) return;
          if (event.type === "answer") return this.#arrive(node, event);
          turn = event.turn;
          seen.push(element("li", {}, renderInline(event.answer)));
          steps.replaceChildren(...seen.slice(seen.length > 1 ? 1 : 0));
        }
      } catch (error) {
        if (!(turn && error.isPassing)) return this.#fail(node, error);
        steps.replaceChildren(element("li", {}, say("reconnecting")));
        events = null;
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      }
    }
  }

  #arrive(node, reply) {
    this.#finish(node, reply);
    if (node.nextSibling || byId("chat").hidden) return;
    const [image] = [...reply.citations.map((citation) => citation.image), ...reply.images];
    if (image && (reply.outcome === "page" || (isWide() && reply.outcome !== "unanswered"))) {
      this.viewer.show(placeAt(image), node.querySelector(".citation"));
    }
    node.scrollIntoView();
  }

  #finish(node, reply) {
    const press = (choice) => this.#press(choice);
    const answer = renderAnswer(reply, { api: this.api, viewer: this.viewer, press });
    node.querySelector(".steps").replaceWith(answer);
  }

  #fail(node, error) {
    const onclick = () => {
      node.remove();
      this.ask(node.querySelector(".query").textContent);
    };
    const again = element("button", { onclick }, say("askAgain"));
    const problem = element("div.row", {}, element("p.problem", {}, error.message), again);
    node.querySelector(".steps").replaceWith(problem);
  }

  /** Whether the press arrived. */
  async #press({ value, label }) {
    const { session } = this;
    try {
      const json = { session_id: session.id, value };
      const { notice, turn } = await this.api.json("/api/agent/choice", { json });
      if (notice) toast(notice);
      else if (session === this.session) this.#follow(this.#addTurn(label), turn);
      return true;
    } catch (error) {
      toast(error.message);
      return false;
    }
  }
}
