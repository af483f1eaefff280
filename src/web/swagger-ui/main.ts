import { answers } from './answers.js';
import { filePicker } from './file-picker.js';
import { padlocks } from './padlocks.js';
import { prepareRequest } from './requests.js';
import { samples } from './samples.js';

const darkTheme = matchMedia('(prefers-color-scheme: dark)');
function followTheme(): void {
  document.documentElement.classList.toggle('dark-mode', darkTheme.matches);
}
darkTheme.addEventListener('change', followTheme);
followTheme();

const ui = SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: 'openapi.json',
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  plugins: [answers, filePicker, padlocks, samples],
  requestInterceptor: prepareRequest,
});

// Swagger UI would open the introduction's links to operations in a new tab, which has no token.
document.addEventListener('click', (event) => {
  const link = event.target instanceof Element ? event.target.closest('.info a[href^="#/"]') : null;
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const [, tag, operationId] = link.hash.split('/');
  ui.layoutActions.show(['operations-tag', tag], true);
  ui.layoutActions.show(['operations', tag, operationId], true);
  requestAnimationFrame(() => {
    const operation = document.getElementById(`operations-${tag}-${operationId}`);
    operation?.querySelector('button')?.focus();
    operation?.scrollIntoView();
  });
});
