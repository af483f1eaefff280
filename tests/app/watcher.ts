import { once } from 'node:events';
import { get } from 'node:http';
import { eventually } from '../support/waiting';

/** Opens a game's event stream. */
export async function watch(url: string, { watchId }: { watchId: string }, headers = {}) {
  const request = get(`${url}/v1/watch/${watchId}/events`, { headers, agent: false });
  const [response] = await once(request, 'response');
  let text = '';
  response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
  response.on('error', () => undefined);
  return {
    status: response.statusCode,
    headers: response.headers,
    /** Whether the server ended the stream in good order. */
    ended: new Promise((resolve) => response.on('close', () => resolve(response.complete))),
    sees: (version: number) => eventually(() => expect(text).toContain(`id: ${version}\n`)),
    close: () => void request.destroy(),
  };
}
