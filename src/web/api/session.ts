// What one tab remembers. It goes when the tab closes, since lab computers are shared.

/** Stands in where the browser forbids storage. */
const inMemory = new Map<string, string>();

/** Several servers may share one host, each under its own path. */
const PREFIX = `gridref ${location.pathname} `;
const TOKEN = 'token';

export function readSession(name: string): string | undefined {
  try {
    return sessionStorage.getItem(PREFIX + name) ?? inMemory.get(name);
  } catch {
    return inMemory.get(name);
  }
}

export function writeSession(name: string, value: string): void {
  try {
    sessionStorage.setItem(PREFIX + name, value);
  } catch {
    inMemory.set(name, value);
  }
}

export function currentToken(): string | undefined {
  return readSession(TOKEN);
}

export function signIn(token: string): void {
  writeSession(TOKEN, token);
}

/** Forgets the token, and the games that were played with it. */
export function signOut(): void {
  inMemory.clear();
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  } catch {
    // There is no storage, so nothing is left in it.
  }
}
