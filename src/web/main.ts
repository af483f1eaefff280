import { hasStatus } from './api/client.js';
import { currentToken, signOut } from './api/session.js';
import { findRoute } from './routes.js';
import { signInPage } from './sign-in.js';
import { errorNotice, loading, logo } from './ui/components.js';
import { button } from './ui/controls.js';
import { div, h, link, setChildren } from './ui/dom.js';
import { navigate } from './ui/navigation.js';

const main = h('main');
const account = div('account');
let pageAbort = new AbortController();

function failurePage(title: string, explanation: HTMLElement): HTMLElement {
  const actions = div(
    'row',
    button('primary', () => navigate(), 'Try again'),
    link('#/play', 'button', 'Go to Play'),
  );
  return div('card narrow', logo(), h('h1', { tabIndex: -1 }, title), explanation, actions);
}

function pageFor(error: unknown): HTMLElement {
  if (!hasStatus(error, 401)) {
    return failurePage(hasStatus(error, 404) ? 'Not found' : 'This page did not load', errorNotice(error));
  }
  if (!currentToken()) return signInPage('This server lets you play only with a token.');
  signOut();
  return signInPage('Your token no longer works. Enter your new one.');
}

async function load(signal: AbortSignal): Promise<HTMLElement> {
  const route = findRoute(location.hash);
  if (!route) return failurePage('Not found', h('p', {}, 'There is no page at this address.'));
  if (route.needsToken && !currentToken()) return signInPage('Enter your token to see your course.');
  return route.view({ params: route.params, query: route.query, signal });
}

function updateHeader(): void {
  const section = `#/${location.hash.split(/[/?]/).at(1) || 'play'}`;
  for (const tab of document.querySelectorAll('header nav a')) {
    tab.ariaCurrent = tab.getAttribute('href') === section ? 'page' : null;
  }
  const leave = (): void => {
    signOut();
    navigate();
  };
  setChildren(account, currentToken() && button('quiet', leave, 'Sign out'));
}

async function show(): Promise<void> {
  pageAbort.abort();
  pageAbort = new AbortController();
  const { signal } = pageAbort;
  updateHeader();
  setChildren(main, loading());
  const content = await load(signal).catch((error: unknown) => (signal.aborted ? null : pageFor(error)));
  if (signal.aborted) return;
  updateHeader();
  setChildren(main, content);
  const heading = main.querySelector('h1');
  document.title = `${heading?.textContent ?? ''} · gridref`;
  (main.querySelector<HTMLElement>('[autofocus]') ?? heading)?.focus({ preventScroll: true });
}

document.querySelector('header')?.append(account);
document.body.append(main);
addEventListener('hashchange', () => void show());
void show();
