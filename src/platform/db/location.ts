/** Whether a database's location is a URL of any kind, or a try at one, rather than a file. */
export function isUrl(location: string): boolean {
  return /^\s*["']?([a-z][\w+:.-]+:\/\/|postgres(ql)?:)/i.test(location);
}

/** A location as it may be shown: a URL loses its user, password and parameters. */
export function nameOf(location: string): string {
  if (!isUrl(location)) return location;
  // In this order, because a password may hold a bare "@" or "?" wherever it stands.
  return location
    .replace(/[?&;]\w*password=.*/is, '')
    .replace(/(:\/*).*@/s, '$1')
    .replace(/\?.*/s, '');
}
