/** Reads a column that only this store writes, so its shape is the one that was written. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the column's type
export function fromJson<T>(text: string): T {
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- JSON carries no types
  return JSON.parse(text) as T;
}
