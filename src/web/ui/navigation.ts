/** What a page is given when the user opens it. */
export interface PageContext {
  /** The parts of the address that the route leaves open. */
  readonly params: readonly string[];
  readonly query: URLSearchParams;
  /** Aborts when the user leaves. */
  readonly signal: AbortSignal;
}

export type View = (context: PageContext) => HTMLElement | Promise<HTMLElement>;

/** Goes to `hash`, and loads its page afresh even if it is the current one. */
export function navigate(hash = location.hash): void {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = hash;
}

let outcome: HTMLElement | undefined;

/** After a change: loads a page afresh, and shows what was done at its top. */
export function navigateWith(done: HTMLElement, hash?: string): null {
  outcome = done;
  navigate(hash);
  return null;
}

export function takeOutcome(): HTMLElement | undefined {
  const taken = outcome;
  outcome = undefined;
  return taken;
}

/** A template tag for a page's address, which keeps each value inside its own segment. */
export function address(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/** A number in a page's address, if that is what the text is. */
export function wholeNumber(text: string | null): number | undefined {
  return /^\d{1,9}$/.test(text ?? '') ? Number(text) : undefined;
}
