import { useLoaded } from "../base/loading.js";
import { useWorkspace } from "../base/view.js";

/** Like `useLoaded`, for an admin route. It is fetched again after any admin's action. */
export function useReport(name, query = {}, every = undefined) {
  const { api, access } = useWorkspace();
  const load = (signal) => api.json(`/api/admin/${name}`, { query, signal });
  return useLoaded(load, [access.revision, access.requests, JSON.stringify(query)], every);
}
