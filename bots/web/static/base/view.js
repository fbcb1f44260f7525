// Components are written in `html` templates. Values always become text: nothing parses HTML.

import htm from "../vendor/htm.js";
import { createContext, h } from "../vendor/preact.js";
import { useContext } from "../vendor/preact-hooks.js";

export { render } from "../vendor/preact.js";
export * from "../vendor/preact-hooks.js";

export const html = htm.bind(h);

export const WorkspaceContext = createContext(null);

/** `{ api, access, refresh, uploads }`. `refresh` asks at once whether the library has changed. */
export const useWorkspace = () => useContext(WorkspaceContext);

/** Whether the viewer has room beside the screen. frame.css has the same width. */
export const isWide = () => matchMedia("(min-width: 60rem)").matches;
