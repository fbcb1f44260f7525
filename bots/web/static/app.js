// Start-up: the token, the language and the theme.

import { Api } from "./api.js";
import { byId } from "./dom.js";
import { language, say, wordPage } from "./words.js";
import { Workspace } from "./workspace.js";

let workspace = null;

/** Takes the token out of the address bar and the browser's back list. */
function tokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  history.replaceState(null, "", location.pathname);
  return token;
}

async function signIn(token) {
  const api = new Api(token);
  try {
    workspace = new Workspace(api, await api.json("/api/access"));
  } catch (error) {
    byId("sign-in-problem").textContent = error.status === 401 ? say("wrongToken") : error.message;
    byId("token").value = error.isPassing ? token : "";
    return askForToken();
  }
  localStorage.setItem("token", token);
  byId("token").value = "";
  byId("sign-in").hidden = true;
  byId("frame").hidden = false;
  workspace.resume();
}

function askForToken() {
  byId("sign-in").hidden = false;
  byId("token").focus();
}

function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  signIn(byId("token").value.trim());
};
byId("sign-out").onclick = () => {
  localStorage.clear();
  location.reload();
};
byId("language").onclick = () => {
  localStorage.setItem("language", language() === "ko" ? "en" : "ko");
  wordPage();
  workspace.render();
};
byId("theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (localStorage.getItem("theme")) localStorage.removeItem("theme");
  else localStorage.setItem("theme", system === "dark" ? "light" : "dark");
  applyTheme();
};
// Pasting the link into a tab that has the page open changes only the fragment.
addEventListener("hashchange", () => location.reload());

const token = tokenFromLink() ?? localStorage.getItem("token");
applyTheme();
wordPage();
if (token) signIn(token);
else askForToken();
