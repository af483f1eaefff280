import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';

/** Opens a stream of server-sent events. Nothing is taken from the socket until an event is asked for. */
export async function openEvents(url: string, headers = {}) {
  const [response]: IncomingMessage[] = await once(get(url, { headers, agent: false }), 'response');
  let lines: AsyncIterator<string>;

  /** The fields up to the next blank line, with a comment under `''`; undefined at the stream's end. */
  async function nextBlock() {
    lines ??= createInterface({ input: response })[Symbol.asyncIterator]();
    const block: Record<string, string> = {};
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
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

  return { response, nextBlock, nextEvent, close: () => response.destroy() };
}
