import { path } from '../api/client.js';
import { copyable } from '../ui/controls.js';
import { card, muted } from '../ui/components.js';

export const GAME_NAMES = { 'boxed-in': 'Boxed In', chaser: 'CHASER' } as const;

export function watchHash(watchId: string): string {
  return path`#/watch/${watchId}`;
}

export function shareCard(watchId: string): HTMLElement {
  const address = location.origin + location.pathname + watchHash(watchId);
  return card(
    'Watch link',
    muted('Anyone with this link can watch, but not play.'),
    copyable(address, 'the watch link'),
  );
}
