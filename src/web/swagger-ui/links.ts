import type { Plugin, System } from './system.js';

/** Makes a link to an operation, as in `#/Play/makeMoves`, open it and bring it into sight. */
export function links(): Plugin {
  return {
    afterLoad(system) {
      // Swagger UI would open the introduction's links in a new tab, which has no token.
      document.addEventListener('click', (event) => {
        const link = event.target instanceof Element ? event.target.closest('.info a[href^="#/"]') : null;
        if (!(link instanceof HTMLAnchorElement)) return;
        event.preventDefault();
        openOperation(system, link.hash);
      });
    },
    statePlugins: {
      // Its own scrolling would leave the operation's title under the Authorize bar.
      layout: { wrapActions: { scrollToElement: () => (element: Element) => element.scrollIntoView() } },
    },
  };
}

function openOperation({ layoutActions }: System, hash: string): void {
  const [, tag, operationId] = hash.split('/');
  layoutActions.show(['operations-tag', tag], true);
  layoutActions.show(['operations', tag, operationId], true);
  requestAnimationFrame(() => {
    const operation = document.getElementById(`operations-${tag}-${operationId}`);
    operation?.querySelector('button')?.focus();
    operation?.scrollIntoView();
  });
}
