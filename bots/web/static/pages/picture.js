// Pictures of pages. They need the token, so they are fetched and shown from memory.

import { useLoaded, useSeen } from "../base/loading.js";
import { html, useEffect, useMemo, useWorkspace } from "../base/view.js";
import { drawPage, openPage, placeAt } from "./places.js";

export function useObjectUrl(blob) {
  const url = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url;
}

/** A small picture that opens its page. It is drawn only once it has been scrolled to. */
export function Thumbnail({ address, caption }) {
  const { api } = useWorkspace();
  const [ref, isSeen] = useSeen();
  const { value } = useLoaded(
    async (signal) => isSeen && drawPage(api, placeAt(address), signal),
    [isSeen],
  );
  const url = useObjectUrl(value);
  return html`
    <button class="thumbnail" ref=${ref} onClick=${() => openPage(address)}>
      ${url ? html`<img src=${url} alt="" />` : html`<span class="blank" />`}${caption}
    </button>`;
}
