import { svg } from './dom.js';

/** Strokes on a square of 24. */
const ICONS = {
  up: 'M6 15l6-6 6 6',
  left: 'M15 6l-6 6 6 6',
  down: 'M6 9l6 6 6-6',
  right: 'M9 6l6 6-6 6',
  undo: 'M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4',
  redo: 'M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h4',
  restart: 'M4.5 4v5h5M5 9a7.6 7.6 0 1 1-.4 4.5',
  hint: 'M10 21h4M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  play: 'M8 5l11 7-11 7z',
  pause: 'M9 5v14M15 5v14',
  zoomIn: 'M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21M8 10.5h5M10.5 8v5',
  zoomOut: 'M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21M8 10.5h5',
  last: 'M7 6l6 6-6 6M17 6v12',
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const attributes = { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('path', { d: ICONS[name] }));
}
