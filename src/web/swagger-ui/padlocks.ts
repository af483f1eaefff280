import type { Person } from '../api/types.js';
import type { Operation, Plugin, Rendered, System, Wrapper } from './system.js';

/** What the server says of the token that was given to Authorize. */
interface Holder {
  readonly role?: string;
  readonly message: string;
}

interface Credentials {
  readonly bearer?: { readonly value?: string };
}

/**
 * A padlock stands only on a route that needs a token, and opens once the server has said that the token will do.
 * Swagger UI's own stand wherever a token may be sent, and close when one is.
 */
export function padlocks({ React, getComponent, specSelectors }: System): Plugin {
  const h = React.createElement;
  const ThisOperation = React.createContext<Operation>({ security: [] });

  const listeners = new Set<() => void>();
  let holder: Holder | undefined;
  function setHolder(next: Holder | undefined): void {
    holder = next;
    for (const listener of listeners) listener();
  }
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  const useHolder = (): Holder | undefined => React.useSyncExternalStore(subscribe, () => holder);

  async function check(token: string): Promise<void> {
    const checking = { message: 'Checking the token…' };
    setHolder(checking);
    const found = await identify(token);
    if (holder === checking) setHolder(found);
  }

  const icon = (isOpen: boolean): Rendered => h(getComponent(isOpen ? 'UnlockIcon' : 'LockIcon'), null);
  const AuthorizeIcon = (): Rendered => icon(useHolder()?.role !== undefined);
  const Status = (): Rendered => h('p', { className: 'holder', role: 'status' }, useHolder()?.message);

  function Padlock({ onClick }: { onClick: () => void }): Rendered {
    const { security, 'x-roles': roles } = React.useContext(ThisOperation);
    const role = useHolder()?.role;
    if (security.some((scheme) => !('bearer' in scheme))) return null;
    const isOpen = role !== undefined && (roles?.includes(role) ?? true);
    const title = isOpen ? 'Your token allows this' : `Needs a ${roles ? `${roles.join(' or ')} ` : ''}token`;
    return h(
      'button',
      { className: `authorization__btn ${isOpen ? 'open' : 'closed'}`, title, 'aria-label': title, onClick },
      h('span', null, roles?.join(', ') ?? 'token'),
      icon(isOpen),
    );
  }

  const withStatus: Wrapper = (Original) => (props: object) =>
    h(React.Fragment, null, h(Original, props), h(Status, null));

  return {
    components: {
      authorizeOperationBtn: Padlock,
      LockAuthIcon: AuthorizeIcon,
      UnlockAuthIcon: AuthorizeIcon,
    },
    wrapComponents: {
      authorizeBtn: withStatus,
      auths: withStatus,
      OperationSummary: (Original) => (props: { specPath: Iterable<string> }) =>
        h(
          ThisOperation.Provider,
          { value: specSelectors.specJson().getIn(props.specPath).toJS() },
          h(Original, props),
        ),
    },
    statePlugins: {
      auth: {
        wrapActions: {
          authorize:
            (authorize: (credentials: Credentials) => void) =>
            ({ bearer }: Credentials) => {
              // A token is often pasted with the word or the space before it.
              const value = bearer?.value?.trim().replace(/^Bearer +/i, '');
              if (!value) return;
              authorize({ bearer: { ...bearer, value } });
              void check(value);
            },
          logout: (logout: (names: string[]) => void) => (names: string[]) => {
            logout(names);
            setHolder(undefined);
          },
        },
      },
    },
  };
}

async function identify(token: string): Promise<Holder> {
  const response = await fetch('../v1/me', { headers: { Authorization: `Bearer ${token}` } }).catch(
    () => undefined,
  );
  if (response?.status === 401) {
    return { message: 'The server does not accept this token. Log out, and paste it again.' };
  }
  const person: unknown = await response?.json().catch(() => undefined);
  if (!isPerson(person)) return { message: 'The token could not be checked.' };
  return { role: person.role, message: `Signed in as ${person.name} (${person.role}).` };
}

function isPerson(value: unknown): value is Person {
  return typeof value === 'object' && value !== null && 'role' in value;
}
