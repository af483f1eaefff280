// Awkward in every way: markup in its texts, actions that look like tools, and a setting of each type.
const MARKUP = '<b>*x*</b> [a](b)';

module.exports = {
  kind: 'oddments',
  title: '<i>Odd</i>',
  description: MARKUP,
  search: false,
  settings: {
    extras: { default: 0, min: 0, max: 990, description: MARKUP },
    share: { default: 0.5, min: 0, max: 1 },
    dark: { default: false },
    pace: { default: 'slow', choices: ['slow', 'fast'] },
    motto: { default: 'hello' },
    signs: { default: ['in', 'out'] },
  },
  tiles: { floor: { glyph: '.', background: '#eee' } },
  deal: (settings) => ({ settings, played: [] }),
  actions: ({ settings }) => [
    ...['w', 'd', 'z', 'q', 'r', 'undo', '<b>&amp;', '0 1 x', '0 1 y', 'tie'],
    ...Array.from({ length: settings.extras }, (_, index) => `say${index}`),
  ],
  step: (state, action) => ({ ...state, played: [...state.played, action] }),
  status: ({ played }) => (played.includes('tie') ? 'draw' : 'playing'),
  scene: () => ({ board: ['...'], labels: [{ row: 0, col: 0, text: '<b>&lt' }] }),
  figures: ({ played, settings }) => ({ last: played.at(-1) ?? 'none', motto: settings.motto }),
};
