/** One stay on a page. */
export interface Visit {
  /** The parts of the address that the route leaves open. */
  readonly params: readonly string[];
  readonly query: URLSearchParams;
  /** Aborts when the user leaves. */
  readonly signal: AbortSignal;
}

export type View = (visit: Visit) => HTMLElement | Promise<HTMLElement>;

/** Goes to `hash`, and loads its page afresh even if it is the current one. */
export function go(hash = location.hash): void {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = hash;
}
