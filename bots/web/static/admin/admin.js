// The admins' screens, and the tabs that lead between them.

import { href } from "../base/address.js";
import { Screen } from "../base/controls.js";
import { html } from "../base/view.js";
import { say } from "../base/words.js";
import { Audit } from "./audit.js";
import { Gaps } from "./gaps.js";
import { People } from "./people.js";
import { Sources } from "./sources.js";
import { Usage } from "./usage.js";

/** By address. Each name is also that of the screen's title, and of its hint. */
export const ADMIN_SCREENS = { gaps: Gaps, sources: Sources, usage: Usage, audit: Audit, people: People };

export function Admin({ screen, query }) {
  const tab = (name) =>
    html`<a class="button quiet" href=${href(name)} aria-current=${name === screen ? "page" : null}>${say(name)}</a>`;
  const tabs = html`<nav class="row tabs" aria-label=${say("admin")}>${Object.keys(ADMIN_SCREENS).map(tab)}</nav>`;
  return html`
    <${Screen} key=${screen} title=${say(screen)} above=${tabs}>
      <p class="lead">${say(`${screen}Hint`)}</p>
      <${ADMIN_SCREENS[screen]} query=${query} />
    <//>`;
}
