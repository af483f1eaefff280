/** Whether a version satisfies the caller's `If-Match`. */
export type Precondition = (version: number) => boolean;

export function etagOf(version: number): string {
  return `"${version}"`;
}

/** Reads `If-Match`. A weak tag never matches; one that a shell stripped of its quotes does. */
export function preconditionOf(header: string | undefined): Precondition | undefined {
  if (header === undefined || header === '*') return undefined;
  const tags = header.split(',').map((tag) => tag.trim());
  return (version) => tags.includes(etagOf(version)) || tags.includes(String(version));
}
