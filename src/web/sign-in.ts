import { get, hasStatus } from './api/client.js';
import { signIn } from './api/session.js';
import { logo, muted, notice } from './ui/components.js';
import { field, form, submit } from './ui/controls.js';
import { div, h } from './ui/dom.js';
import { navigate } from './ui/navigation.js';

async function isKnown(token: string): Promise<boolean> {
  // Anything else cannot be sent in a header.
  if (!/^[!-~]+$/.test(token)) return false;
  try {
    await get('/v1/me', { token });
    return true;
  } catch (error) {
    if (hasStatus(error, 401)) return false;
    throw error;
  }
}

/** Stands in for any page that needs a token, and gives way to it once there is one. */
export function signInPage(reason: string): HTMLElement {
  const input = h('input', { type: 'password', required: true, autocomplete: 'off', autofocus: true });
  const enter = async (): Promise<HTMLElement | null> => {
    const token = input.value.trim().replace(/^Bearer\s+/i, '');
    if (!(await isKnown(token))) {
      return notice('bad', 'This token is unknown or revoked. Check that you copied all of it.');
    }
    signIn(token);
    navigate();
    return null;
  };
  return div(
    'card narrow',
    logo(),
    h('h1', { tabIndex: -1 }, 'Sign in'),
    h('p', {}, reason),
    form(enter, field('Token', input), submit('Sign in')),
    muted('Students get a token from their teacher. It is kept only until you close this tab.'),
  );
}
