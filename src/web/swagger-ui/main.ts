import { answers } from './answers.js';
import { filePicker } from './file-picker.js';
import { links } from './links.js';
import { padlocks } from './padlocks.js';
import { prepareRequest } from './requests.js';
import { samples } from './samples.js';
import { specUrl, views } from './views.js';

const darkTheme = matchMedia('(prefers-color-scheme: dark)');
function followTheme(): void {
  document.documentElement.classList.toggle('dark-mode', darkTheme.matches);
}
darkTheme.addEventListener('change', followTheme);
followTheme();

document.getElementById('to-introduction')?.addEventListener('click', () => {
  document.querySelector('.information-container')?.scrollIntoView();
});

SwaggerUIBundle({
  dom_id: '#swagger-ui',
  url: specUrl(),
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  plugins: [answers, filePicker, links, padlocks, samples, views],
  requestInterceptor: prepareRequest,
});
