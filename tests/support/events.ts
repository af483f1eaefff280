import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { eventually } from './waiting';

/** Opens a stream of server-sent events. Nothing is taken from the socket until an event is asked for. */
export async function openEvents(url: string, headers = {}) {
  const [response]: IncomingMessage[] = await once(get(url, { headers, agent: false }), 'response');
  let lines: AsyncIterator<string>;
  let received = '';

  /** The fields up to the next blank line, with a comment under `''`; undefined at the stream's end. */
  async function nextBlock() {
    lines ??= createInterface({ input: response })[Symbol.asyncIterator]();
    const block: Record<string, string> = {};
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      received += `${line.value}\n`;
      if (line.value === '') return block;
      const [, field, value] = /^(\w*): (.*)$/.exec(line.value);
      block[field] = value;
    }
    return undefined;
  }

  async function nextEvent() {
    let block = await nextBlock();
    while (block && !block.data) block = await nextBlock();
    return block && { id: Number(block.id), game: JSON.parse(block.data) };
  }

  return { response, nextBlock, nextEvent, received: () => received, close: () => response.destroy() };
}

/** Follows a game's events as they come. */
export async function watch(url: string, { watchId }: { watchId: string }, headers = {}) {
  const { response, nextEvent, close } = await openEvents(`${url}/v1/watch/${watchId}/events`, headers);
  const ended = new Promise((resolve) => response.on('close', () => resolve(response.complete)));
  const versions: number[] = [];
  const follow = async () => {
    for (let event = await nextEvent(); event; event = await nextEvent()) versions.push(event.id);
  };
  // A stream that is cut off shows in `ended`.
  response.on('error', () => undefined);
  if (response.statusCode === 200) follow().catch(() => undefined);
  else response.resume();
  return {
    status: response.statusCode,
    headers: response.headers,
    /** Whether the server ended the stream in good order. */
    ended,
    sees: (version: number) => eventually(() => expect(versions).toContain(version)),
    close,
  };
}

/** A stream's status and its text up to the first event, or the body of its refusal. */
export async function firstEvent(url: string, token?: string) {
  const { response, nextEvent, received, close } = await openEvents(
    url,
    token ? { Authorization: `Bearer ${token}` } : {},
  );
  if (response.statusCode !== 200) return { status: response.statusCode, text: await text(response) };
  await nextEvent();
  close();
  return { status: response.statusCode, text: received() };
}
