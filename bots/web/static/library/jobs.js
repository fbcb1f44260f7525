// What is being added and what lately was, as the server has it, so that every tab agrees.

import { OutdatedByEdition } from "../admin/outdated.js";
import { href } from "../base/address.js";
import { path } from "../base/api.js";
import { Button, Icon, PasswordForm, needsPassword } from "../base/controls.js";
import { ConfirmButton } from "../base/dialogs.js";
import { useLoaded } from "../base/loading.js";
import { load, useStored } from "../base/storage.js";
import { html, useEffect, useState, useWorkspace } from "../base/view.js";
import { dotted, language, say } from "../base/words.js";
import { describeReport } from "./collections.js";

const [BUSY_POLL_MS, IDLE_POLL_MS] = [700, 4000];
const RECENT_MS = 24 * 60 * 60 * 1000;
const SHOWN_AT_FIRST = 3;
const REMEMBERED = 1000;

const isFinished = ({ state }) => !["waiting", "running"].includes(state);
const hasFailed = ({ state, result }) => state === "failed" || result?.status === "refused";

export function Jobs() {
  const { api, refresh, uploads } = useWorkspace();
  const [cleared, setCleared] = useStored("clearedJobs", []);
  const [showsAll, setShowsAll] = useState(false);
  const { value: jobs = [], reload } = useLoaded(
    async (signal) =>
      (await api.json("/api/admin/jobs", { query: { locale: language() }, signal })).jobs,
    [uploads.sent.size, language()],
    (listed) => (listed.every(isFinished) ? IDLE_POLL_MS : BUSY_POLL_MS),
  );
  const finished = jobs.filter(isFinished);
  useEffect(() => finished.length && refresh(), [finished.map(({ id }) => id).join()]);

  const clear = (...gone) =>
    setCleared([...gone.map(({ id }) => id), ...load("clearedJobs", [])].slice(0, REMEMBERED));
  const isRecent = (job) =>
    Date.now() - Date.parse(job.created_at) < RECENT_MS && !cleared.includes(job.id);
  const recent = finished.filter((job) => job.kind === "ingest" && isRecent(job));
  const listed = [...jobs.filter((job) => !isFinished(job)).reverse(), ...recent];
  const failures = recent.filter(hasFailed).length; // a long batch must not hide them
  const cards = [
    ...uploads.unsent.map((upload) => html`<${UnsentCard} key=${upload} upload=${upload} />`),
    ...listed.map(
      (job) =>
        html`<${JobCard} key=${job.id} job=${job} reload=${reload} clear=${() => clear(job)} />`,
    ),
  ];
  return (
    cards.length > 0 &&
    html`
    <section class="jobs">
      <div class="row">
        <h2>${say("uploads")}</h2>
        ${failures > 0 && html`<span class="problem">${say("failures", { count: failures })}</span>`}
        ${
          cards.length > SHOWN_AT_FIRST &&
          html`
          <${Button} class="quiet" aria-expanded=${showsAll} onClick=${() => setShowsAll(!showsAll)}>
            ${say(showsAll ? "showFewer" : "showAll", { count: cards.length })}
          <//>`
        }
        ${recent.length > 0 && html`<${Button} class="quiet" onClick=${() => clear(...recent)}>${say("clearFinished")}<//>`}
      </div>
      <ul id="uploads" class="cards">${showsAll ? cards : cards.slice(0, SHOWN_AT_FIRST)}</ul>
    </section>`
  );
}

const Card = ({ look = "", name, collection, status, button, children }) => html`
  <li class="upload ${look}">
    <${Icon} name=${{ done: "check", refused: "close" }[look] ?? "upload"} />
    <div class="details">
      <strong>${name}</strong> <span class="tag">${collection}</span>
      <p class="status" role=${look && "status"}>${status}</p>
      ${children}
    </div>
    ${button}
  </li>`;

function UnsentCard({ upload }) {
  const { uploads } = useWorkspace();
  const { file, fields, state, problem } = upload;
  const isRefused = state === "refused";
  const drop = () => uploads.drop(upload);
  const button =
    state !== "sending" &&
    html`<${Button} class="quiet" onClick=${drop}>${say(isRefused ? "close" : "cancel")}<//>`;
  return html`
    <${Card} look=${isRefused ? "refused" : ""} name=${file.name} collection=${fields.collection} button=${button}
      status=${isRefused ? say("refused", { reason: problem }) : dotted(say(`upload_${state}`), problem)}>
      ${isRefused && fields.password && html`<${SendAgain} upload=${upload} onSent=${drop} />`}
    <//>`;
}

function JobCard({ job, reload, clear }) {
  const { api, uploads } = useWorkspace();
  const { subject, collection, state, result, done, total } = job;
  const card = { name: subject, collection: result?.collection ?? collection };
  if (!isFinished(job)) {
    const cancel = () => api.send(`/api/admin/jobs/${job.id}`, { method: "DELETE" }).then(reload);
    const doing = job.kind === "reread" ? "rereading" : "reading";
    return html`
      <${Card} ...${card} button=${html`<${Button} class="quiet" onClick=${cancel}>${say("cancel")}<//>`}
        status=${state === "waiting" ? say("queued") : dotted(say(doing), total && say("pagesRead", job))}>
        ${total > 0 && html`<progress max=${total} value=${done} aria-label=${subject} />`}
      <//>`;
  }
  if (!result) {
    return html`<${Card} ...${card} look="refused" status=${job.error ? say("refused", { reason: job.error }) : say("cancelled")} />`;
  }
  const upload = uploads.sent.get(job.id);
  const isSingle = !result.members.length;
  const member = (each) =>
    html`<li class=${each.reason && "problem"}>${each.file}: ${outcome(each)}</li>`;
  const members = filesIn(result);
  const describe = () => {
    if (upload && result.cause === "password") return say("locked", upload.file);
    if (isSingle) return outcome(result);
    const refused = members.filter((each) => each.reason).length;
    return say("archive", { count: members.length, refused });
  };
  return html`
    <${Card} ...${card} look=${hasFailed(job) ? "refused" : "done"} status=${describe()}
      button=${
        isSingle &&
        result.document &&
        html`
        <a class="button quiet" href=${href("document", { collection: result.collection, name: result.document })}>${say("open")}</a>`
      }>
      ${!isSingle && html`<details><summary>${say("eachFile")}</summary><ul class="hint">${members.map(member)}</ul></details>`}
      ${upload && needsPassword(result.cause) && html`<${SendAgain} upload=${upload} onSent=${clear} />`}
      ${upload && isSingle && result.status === "added" && html`<${ReplacementOffer} ...${result} onJoined=${clear} />`}
      ${upload && isSingle && result.status === "replaced" && html`<${OutdatedByEdition} ...${result} />`}
    <//>`;
}

const filesIn = (result) => (result.members.length ? result.members.flatMap(filesIn) : [result]);

const outcome = (result) =>
  result.reason
    ? say("refused", result)
    : dotted(say(result.status, result), describeReport(result));

function SendAgain({ upload: { file, fields }, onSent }) {
  const { uploads } = useWorkspace();
  const send = (password) => {
    uploads.add(file, { ...fields, password });
    onSent();
  };
  return html`<${PasswordForm} onPassword=${send} />`;
}

/** Asks whether a file that was added by itself is really the next edition of another. */
function ReplacementOffer({ document, collection, onJoined }) {
  const { api, refresh } = useWorkspace();
  const [isDeclined, setIsDeclined] = useState(false);
  const route = path`/api/admin/document/${document}`;
  const { value } = useLoaded(
    (signal) => api.json(`${route}/lookalike`, { query: { collection }, signal }),
    [],
  );
  if (!value?.resembles || isDeclined) return null;
  const names = { name: document, document: value.resembles };
  const join = async () => {
    await api.send(`${route}/join`, { query: { collection }, json: { replaces: value.resembles } });
    refresh();
    onJoined();
  };
  return html`
    <div class="row">
      <p>${say("resembles", names)}</p>
      <${ConfirmButton} action=${say("replace")} question=${say("replaceSure", names)} detail=${say("plan_joins", names)} onConfirm=${join} />
      <${Button} onClick=${() => setIsDeclined(true)}>${say("keepBoth")}<//>
    </div>`;
}
