import type { Plugin, System } from './system.js';

const viewLinks = [...document.querySelectorAll<HTMLAnchorElement>('.views a')];

/** The OpenAPI file of the view that the page's address names. */
export function specUrl(): string {
  return new URLSearchParams(location.search).has('for') ? 'openapi.json?for=students' : 'openapi.json';
}

function markView(): void {
  const query = new URL(specUrl(), document.baseURI).search;
  for (const link of viewLinks) link.ariaCurrent = link.search === query ? 'page' : null;
  document.getElementById('download')?.setAttribute('href', `../${specUrl()}`);
}

function showView({ specActions, specSelectors }: System): void {
  if (specSelectors.url() === specUrl()) return;
  markView();
  specActions.updateUrl(specUrl());
  specActions.download(specUrl());
}

/** Switches between the students' routes and all routes in place, as a new page would have no token. */
export function views(): Plugin {
  return {
    afterLoad(system) {
      markView();
      addEventListener('popstate', () => showView(system));
      for (const link of viewLinks) {
        link.onclick = (event) => {
          event.preventDefault();
          history.pushState(null, '', link.href);
          // Swagger UI would set the address from the base, which names the first view.
          document.querySelector('base')?.remove();
          showView(system);
        };
      }
    },
  };
}
