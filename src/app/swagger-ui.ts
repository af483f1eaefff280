import type { Express, Response } from 'express';
import swaggerUi from 'swagger-ui-express';
import type { Spec } from '../platform/http/spec';

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; " +
  "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

/** There is one file and one server, so neither needs choosing. */
const STYLE = `
  .swagger-ui .topbar, .swagger-ui .scheme-container .schemes > .schemes-server-container { display: none }
  .swagger-ui .info li, .swagger-ui .info p { line-height: 1.7 }`;

const PAGE = swaggerUi.generateHTML(undefined, {
  customSiteTitle: 'gridref API',
  customfavIcon: '../web/icon.svg',
  customCss: STYLE,
  swaggerOptions: { url: 'openapi.json', validatorUrl: null, defaultModelsExpandDepth: 0 },
});

function sendPage(response: Response, html: string): void {
  response.setHeader('Content-Security-Policy', POLICY);
  response.type('html').send(html);
}

/** Swagger UI. Every URL in it is relative, so that it works behind a proxy under any path. */
export function addDocs(app: Express, spec: Spec): void {
  app.get('/openapi.json', (_request, response) => {
    response.json({ ...spec, servers: [{ url: '.' }] });
  });
  app.get('/docs/openapi.json', (_request, response) => {
    response.json({ ...spec, servers: [{ url: '..' }] });
  });
  app.get('/docs', (request, response) => {
    sendPage(
      response,
      request.path.endsWith('/') ? PAGE : PAGE.replace('<head>', '<head><base href="docs/">'),
    );
  });
  app.use('/docs', swaggerUi.serve);
}
