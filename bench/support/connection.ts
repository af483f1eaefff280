import { once } from 'node:events';
import { connect, type Socket } from 'node:net';

export interface Answer {
  readonly status: number;
  readonly body: string;
}

/**
 * One keep-alive HTTP connection to loopback. Node's own client costs more than a bare server does,
 * which would hold the baseline down and flatter every ratio to it.
 */
export class Connection {
  private received = '';
  private waiting?: { resolve: (answer: Answer) => void; reject: (error: Error) => void };

  private constructor(
    private readonly socket: Socket,
    private readonly token?: string,
  ) {
    socket.setNoDelay().setEncoding('latin1');
    socket.on('data', (text: string) => this.receive(text));
    socket.on('error', (error) => this.waiting?.reject(error));
  }

  static async open(port: number, token?: string): Promise<Connection> {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return new Connection(socket, token);
  }

  /** `extraHeaders` are whole lines. */
  send(method: string, path: string, body = '', extraHeaders = ''): Promise<Answer> {
    const authorization = this.token ? `Authorization: Bearer ${this.token}\r\n` : '';
    const headers = `Host: localhost\r\n${authorization}${extraHeaders}Content-Length: ${Buffer.byteLength(body)}`;
    this.socket.write(`${method} ${path} HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  /** Sends a request that must succeed, and gives its body. */
  async call(method: string, path: string, body?: string, extraHeaders?: string): Promise<string> {
    const answer = await this.send(method, path, body, extraHeaders);
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${answer.body}`);
    return answer.body;
  }

  close(): void {
    this.socket.destroy();
  }

  private receive(text: string): void {
    this.received += text;
    const bodyAt = this.received.indexOf('\r\n\r\n') + 4;
    if (bodyAt < 4) return;
    const length = Number(/Content-Length: (\d+)/.exec(this.received.slice(0, bodyAt))?.[1] ?? 0);
    if (this.received.length < bodyAt + length) return;
    const answer = { status: Number(this.received.slice(9, 12)), body: this.received.slice(bodyAt) };
    this.received = '';
    this.waiting?.resolve(answer);
  }
}

/** The first value of a field in a JSON answer, as text. */
export function field(json: string, name: string): string {
  const value = new RegExp(`"${name}":"?([^",}]*)`).exec(json)?.[1];
  if (value === undefined) throw new Error(`There is no ${name} in ${json.slice(0, 200)}`);
  return value;
}

/** Every value of a text field in a JSON answer. */
export function allOf(json: string, name: string): string[] {
  return Array.from(json.matchAll(new RegExp(`"${name}":"([^"]*)"`, 'g')), ([, value]) => value);
}
