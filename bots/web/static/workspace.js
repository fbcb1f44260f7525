// The signed-in page: the sidebar, and which conversation, collection and view are on show.

import { Chat } from "./chat.js";
import { byId, element, icon, isWide, toast } from "./dom.js";
import { Library } from "./library.js";
import { forgetSession, savedSessions } from "./sessions.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

export class Workspace {
  #documents = [];

  constructor(api, access) {
    Object.assign(this, { api, access });
    this.viewer = new Viewer(api);
    this.chat = new Chat(api, this.viewer, (session) => this.#markCurrent(session));
    this.library = new Library(api, this.viewer, access, (collection) => this.#load(collection));
    byId("new-conversation").onclick = () => this.open(null);
    byId("open-library").onclick = () => this.#showView("library");
    byId("collection").onchange = ({ target }) => this.#load(target.value);
    byId("menu").onclick = () => showMenu(true);
    byId("shade").onclick = () => showMenu(false);
    addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Escape" || isComposing || byId("confirm").open) return;
      showMenu(false);
      this.viewer.close();
    });
  }

  /** Go on with the conversation that was on show before the reload. */
  resume() {
    const id = localStorage.getItem("session");
    this.open(savedSessions().find((session) => session.id === id) ?? null);
  }

  open(session) {
    const wanted = session?.collection ?? this.chat.collection;
    const { collections } = this.access;
    this.chat.collection = collections.includes(wanted) ? wanted : collections[0];
    this.chat.open(session);
    this.#markCurrent(session);
    this.#showView("chat");
    this.#load(this.chat.collection);
  }

  /** Everything that is worded by script, for a new list of documents or another language. */
  render() {
    const { access, chat } = this;
    const names = this.#documents.map((entry) => entry.document);
    byId("document-count").textContent = names.length || "";
    byId("mode").textContent = say(`${access.mode}Mode`);
    byId("collection-picker").hidden = access.collections.length < 2;
    fill(byId("collection"), access.collections.map((name) => new Option(name, name)), chat.collection);
    const scopes = [new Option(say("allDocuments"), ""), ...names.map((n) => new Option(n, n))];
    fill(byId("scope"), scopes, byId("scope").value);
    byId("welcome-hint").textContent = say(names.length ? `${access.mode}Hint` : "emptyHint");
    byId("starters").replaceChildren(...this.#starters());
    this.library.show(chat.collection, this.#documents);
    this.#markCurrent(chat.session);
  }

  async #load(wanted) {
    try {
      this.access = await this.api.json("/api/access");
      const { collections } = this.access;
      const collection = collections.includes(wanted) ? wanted : collections[0];
      if (collection !== this.chat.collection) {
        // A conversation stays with one collection.
        this.chat.collection = collection;
        this.chat.open(null);
      }
      const { documents } = await this.api.json("/api/documents", { query: { collection } });
      if (collection === this.chat.collection) this.#documents = documents;
    } catch (error) {
      toast(error.message);
    }
    this.render();
  }

  #starters() {
    if (!this.#documents.length) {
      const onclick = () => this.#showView("library");
      return this.access.admin ? [element("button.primary", { onclick }, say("addPdfs"))] : [];
    }
    const revised = this.#documents.some((entry) => entry.edition > 1);
    const requests = ["listDocuments", "showFirstPage", revised && "whatChanged", "help"];
    return requests.filter(Boolean).map((phrase) => {
      const text = say(phrase, this.#documents[0]);
      return element("button", { onclick: () => this.chat.ask(text) }, text);
    });
  }

  #markCurrent(current) {
    localStorage.setItem("session", current?.id ?? "");
    const items = savedSessions().map((session) => {
      const isCurrent = session.id === current?.id;
      const forget = () => {
        forgetSession(session);
        if (isCurrent) this.open(null);
        else this.#markCurrent(current);
      };
      const open = { onclick: () => this.open(session), ariaCurrent: String(isCurrent) };
      const label = say("forget");
      return element(
        "li",
        {},
        element("button.quiet", open, element("span", {}, session.title)),
        element("button.quiet.forget", { onclick: forget, ariaLabel: label, title: label }, icon("close")),
      );
    });
    byId("conversations").replaceChildren(...items);
  }

  #showView(name) {
    this.viewer.close();
    showMenu(false);
    byId("chat").hidden = name !== "chat";
    byId("library").hidden = name !== "library";
    byId("open-library").ariaCurrent = String(name === "library");
    if (name === "library") byId("library-title").focus();
    else if (isWide()) byId("question").focus(); // on a phone it would raise the keyboard
  }
}

function showMenu(shown) {
  byId("menu").ariaExpanded = String(shown);
  if (shown) byId("new-conversation").focus();
}

function fill(select, options, value) {
  select.replaceChildren(...options);
  select.selectedIndex = Math.max(0, options.findIndex((option) => option.value === value));
}
