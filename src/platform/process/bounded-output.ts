/** The first or last `limit` bytes of a stream, however long it is. */
export class BoundedOutput {
  private chunks: Buffer[] = [];
  private held = 0;
  private seen = 0;

  constructor(
    private readonly limit: number,
    private readonly keep: 'head' | 'tail',
  ) {}

  get truncated(): boolean {
    return this.seen > this.limit;
  }

  add(chunk: Buffer): void {
    this.seen += chunk.length;
    if (this.keep === 'head' && this.held >= this.limit) return;
    this.chunks.push(chunk);
    this.held += chunk.length;
    if (this.held > 2 * this.limit) {
      this.chunks = [this.kept()];
      this.held = this.limit;
    }
  }

  text(): string {
    return this.kept().toString('utf8');
  }

  private kept(): Buffer {
    const all = Buffer.concat(this.chunks);
    const start = this.keep === 'head' ? 0 : Math.max(0, all.length - this.limit);
    return all.subarray(start, start + this.limit);
  }
}
