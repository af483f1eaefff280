import type { OutgoingRequest } from './system.js';

const STREAM_MS = 1_000;

/** Adjusts each request that Execute sends, and has its answer's body kept as a `Blob`. */
export function prepareRequest(request: OutgoingRequest): OutgoingRequest {
  if (request.loadSpec) return request;
  // The API ignores it, so the curl line should not teach it.
  delete request.headers.accept;
  if (request.body instanceof File) request.headers['Content-Type'] = 'application/octet-stream';

  // Swagger UI decodes a body as text, which drops a byte-order mark, so it is given none to decode.
  let bytes: Blob;
  request.userFetch = async (url, init) => {
    const body = init.body instanceof File ? await readFile(init.body) : init.body;
    const response = await fetch(url, { ...init, body });
    bytes = await readBody(response);
    return new Response(null, response);
  };
  request.responseInterceptor = (response) => ({ ...response, data: bytes });
  return request;
}

/** A browser refuses a file that was edited after it was chosen, and `fetch` would blame the network. */
function readFile(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => {
    throw new Error('The file has changed or moved since you chose it. Choose it again.');
  });
}

/** An event stream never ends, so only its start is read. */
async function readBody(response: Response): Promise<Blob> {
  const type = response.headers.get('Content-Type') ?? '';
  if (!response.body || !type.startsWith('text/event-stream')) return response.blob();
  const reader = response.body.getReader();
  setTimeout(() => void reader.cancel(), STREAM_MS);
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) chunks.push(chunk.value);
  return new Blob(chunks, { type });
}
