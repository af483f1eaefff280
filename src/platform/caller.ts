/** What a token allows. */
export enum Role {
  Student = 'student',
  Staff = 'staff',
}

export interface Member {
  readonly id: string;
  readonly role: Role;
}

/** Who is asking: null without a token. */
export type Caller = Member | null;

export function isStaff(caller: Caller): boolean {
  return caller?.role === Role.Staff;
}

/** Something without an owner is open to whoever knows its id. */
export function maySee(caller: Caller, owner: string | null): boolean {
  return owner === null || owner === caller?.id || isStaff(caller);
}

/** The holder of the server's own staff token, who has no row in the store. */
export const OPERATOR: Member = { id: 'staff', role: Role.Staff };
