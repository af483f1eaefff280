import { ApiError, hasStatus } from './api/client.js';
import { currentToken, signOut } from './api/session.js';
import { findRoute } from './routes.js';
import { signInPage } from './sign-in.js';
import { errorNotice, loading, logo, notice } from './ui/components.js';
import { button } from './ui/controls.js';
import { div, h, link, setChildren } from './ui/dom.js';
import { navigate, navigateWith, takeOutcome } from './ui/navigation.js';

const main = h('main');
const account = div('account');
let pageAbort = new AbortController();
/** The token with which the last page was shown. */
let lastToken = currentToken();

function failurePage(title: string, explanation: HTMLElement): HTMLElement {
  const actions = div(
    'row',
    button('primary', () => navigate(), 'Try again'),
    link('#/play', 'button', 'Go to Play'),
  );
  return div('card narrow', logo(), h('h1', { tabIndex: -1 }, title), explanation, actions);
}

function currentSection(): string {
  return `#/${location.hash.split(/[/?]/).at(1) || 'play'}`;
}

function pageFor(error: unknown): HTMLElement | null {
  const section = currentSection();
  // Whoever has just signed in may have been left at the last person's address.
  if (hasStatus(error, 403, 404) && currentToken() !== lastToken && location.hash !== section) {
    return navigateWith(
      notice('info', 'That address has no page for you, so here is the first one.'),
      section,
    );
  }
  if (!(error instanceof ApiError) || error.status !== 401) {
    const title = hasStatus(error, 403) ? 'Not open to you' : 'This page did not load';
    return failurePage(hasStatus(error, 404) ? 'Not found' : title, errorNotice(error));
  }
  if (!currentToken()) return signInPage('This server lets you play only with a token.');
  signOut();
  return signInPage(`Your token no longer works. ${error.message}`);
}

async function load(signal: AbortSignal): Promise<HTMLElement> {
  const route = findRoute(location.hash);
  if (!route) return failurePage('Not found', h('p', {}, 'There is no page at this address.'));
  if (route.needsToken && !currentToken()) return signInPage('Enter your token to see your course.');
  return route.view({ params: route.params, query: route.query, signal });
}

function updateHeader(): void {
  const section = currentSection();
  for (const tab of document.querySelectorAll('header nav a')) {
    tab.ariaCurrent = tab.getAttribute('href') === section ? 'page' : null;
  }
  const leave = (): void => {
    signOut();
    // Only a watched game is as much the next person's.
    navigate(section === '#/watch' ? location.hash : section);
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
  if (signal.aborted || !content) return;
  lastToken = currentToken();
  updateHeader();
  const done = takeOutcome();
  const outcome = done && h('div', { className: 'outcome', tabIndex: -1 }, done);
  setChildren(main, outcome, content);
  const heading = main.querySelector('h1');
  document.title = `${heading?.textContent ?? ''} · gridref`;
  if (outcome) outcome.focus();
  else (main.querySelector<HTMLElement>('[autofocus]') ?? heading)?.focus({ preventScroll: true });
}

document.querySelector('header')?.append(account);
document.body.append(main);
addEventListener('hashchange', () => void show());
void show();
