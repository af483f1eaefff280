import { randomBytes } from 'node:crypto';
import { type Member, OPERATOR } from '../../platform/caller';
import { notFound } from '../../platform/errors';
import { digest } from '../../platform/ids';
import type { PeopleStore, Person } from './store';

/** 192 random bits, so a fast hash is enough. The prefix keeps spreadsheets and shells from misreading it. */
export function newToken(): { token: string; tokenHash: string } {
  const token = `gr_${randomBytes(24).toString('base64url')}`;
  return { token, tokenHash: digest(token) };
}

export class Tokens {
  private readonly operatorHash?: string;

  constructor(
    private readonly store: PeopleStore,
    operatorToken: string | undefined,
  ) {
    this.operatorHash = operatorToken && digest(operatorToken);
  }

  /** Asks the store each time, so that a token revoked by any process stops working at once. */
  async identify(token: string): Promise<Member | undefined> {
    // Hashes are compared, so the time taken says nothing about the token.
    const tokenHash = digest(token);
    return tokenHash === this.operatorHash ? OPERATOR : this.store.findByToken(tokenHash);
  }

  async replace(id: string): Promise<{ person: Person; token: string }> {
    const person = await this.holder(id);
    const { token, tokenHash } = newToken();
    await this.store.setToken(id, tokenHash);
    return { person: { ...person, hasToken: true }, token };
  }

  async revoke(id: string): Promise<void> {
    await this.holder(id);
    await this.store.setToken(id, null);
  }

  private async holder(id: string): Promise<Person> {
    const person = await this.store.find(id);
    if (!person) throw notFound('student or member of staff with this id');
    return person;
  }
}
