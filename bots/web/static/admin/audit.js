import { Loaded, Pager, SearchBox, Table } from "../base/controls.js";
import { html } from "../base/view.js";
import { moment, number, say, sayIfKnown } from "../base/words.js";
import { useReport } from "./report.js";

const ACTIONS_IN_A_PART = 100;

export function Audit({ query }) {
  const part = Math.max(parseInt(query.part) || 1, 1);
  const loaded = useReport("audit", { q: query.q, offset: (part - 1) * ACTIONS_IN_A_PART });
  const header = ["when", "who", "action", "subject"].map((name) => say(name));
  const row = ({ at, actor, action, subject }) => [
    moment(at),
    actor,
    sayIfKnown(`action ${action}`, action),
    html`<div class="wide">${subject}</div>`,
  ];
  const list = ({ actions, has_more }) => html`
    ${actions.length ? html`<${Table} header=${header} rows=${actions.map(row)} />` : html`<p>${say("nothingFound")}</p>`}
    <${Pager} part=${part} hasMore=${has_more} text=${number(part)} />`;
  return html`
    <div class="row filters"><${SearchBox} value=${query.q} label=${say("search")} /></div>
    <${Loaded} from=${loaded}>${list}<//>`;
}
