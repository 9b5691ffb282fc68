import type { Emit } from '../../../preload/channels';
import { type JobEvent, terminalText } from '../../jobs/context';

const BATCH_MS = 30;
/** A job's pipes are never held up for the screen, since that would change its time. A flood shows only its end. */
const BATCH_BYTES = 128 * 1024;

/** Sends jobs' output to the window in batches. */
export class JobMirror {
  private chunks: Uint8Array[] = [];
  private size = 0;
  private skipped = 0;

  constructor(private readonly emit: Emit) {}

  add(event: JobEvent): void {
    if (event.kind === 'step') this.emit('job:step', event.text);
    const text = terminalText(event, true);
    const chunk = typeof text === 'string' ? Buffer.from(text) : text;
    if (this.chunks.push(chunk) === 1) setTimeout(() => this.flush(), BATCH_MS);
    this.size += chunk.length;
    while (this.size > BATCH_BYTES && this.chunks.length > 1) {
      const { length } = this.chunks.shift()!;
      this.size -= length;
      this.skipped += length;
    }
  }

  flush(): void {
    if (this.skipped > 0) this.chunks.unshift(Buffer.from(`\n\x1b[0;2m[${this.skipped} bytes not shown]\x1b[0m\n`));
    if (this.chunks.length > 0) this.emit('job:output', new Uint8Array(Buffer.concat(this.chunks)));
    this.chunks = [];
    this.size = this.skipped = 0;
  }
}
