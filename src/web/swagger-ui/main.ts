import { answers } from './answers.js';
import { filePicker } from './file-picker.js';
import { links } from './links.js';
import { padlocks } from './padlocks.js';
import { prepareRequest } from './requests.js';
import { samples } from './samples.js';

const darkTheme = matchMedia('(prefers-color-scheme: dark)');
function followTheme(): void {
  document.documentElement.classList.toggle('dark-mode', darkTheme.matches);
}
darkTheme.addEventListener('change', followTheme);
followTheme();

const query = new URLSearchParams(location.search).has('for') ? '?for=students' : '';
document.querySelector(`.views a[href="./${query}"]`)?.setAttribute('aria-current', 'page');
document.getElementById('download')?.setAttribute('href', `../openapi.json${query}`);
document.getElementById('to-introduction')?.addEventListener('click', () => {
  document.querySelector('.information-container')?.scrollIntoView();
});

SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: `openapi.json${query}`,
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  plugins: [answers, filePicker, links, padlocks, samples],
  requestInterceptor: prepareRequest,
});
