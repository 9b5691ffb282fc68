import type { IPty } from 'node-pty';
import type { Emit } from '../../preload/channels';
import type { ShellInfo } from '../../preload/types';
import type { Launch } from '../jobs/host';

/** A shell is paused while this much of its output is on its way to the screen, and resumed below the low mark. */
const HIGH_MARK = 1 << 20;
const LOW_MARK = HIGH_MARK / 2;
const BATCH_MS = 4;

interface Shell extends ShellInfo {
  pty: IPty;
  unacknowledged: number;
  exited: Promise<void>;
}

/** The window's interactive shells, each on a pseudo-terminal. */
export class Shells {
  private readonly shells = new Map<number, Shell>();
  private lastId = 0;

  constructor(private readonly emit: Emit) {}

  async open({ file, args, cwd, env }: Launch, title: string): Promise<ShellInfo> {
    const { spawn } = await import('node-pty');
    const pty = spawn(file, args, {
      name: 'xterm-256color',
      cwd,
      env: { ...env, COLORTERM: 'truecolor' },
      encoding: null,
    });
    const id = ++this.lastId;
    let batch: Buffer[] = [];
    const flush = (): void => {
      if (batch.length > 0) this.emit('shell:data', { id, data: new Uint8Array(Buffer.concat(batch)) });
      batch = [];
    };
    const exited = new Promise<void>((resolve) =>
      pty.onExit(({ exitCode }) => {
        flush();
        this.shells.delete(id);
        this.emit('shell:exit', { id, exitCode });
        resolve();
      }),
    );
    const shell: Shell = { id, title, pty, unacknowledged: 0, exited };
    pty.onData((data) => {
      // With no encoding, node-pty hands over bytes.
      if (batch.push(data as unknown as Buffer) === 1) setTimeout(flush, BATCH_MS);
      shell.unacknowledged += data.length;
      if (shell.unacknowledged > HIGH_MARK) pty.pause();
    });
    this.shells.set(id, shell);
    return { id, title };
  }

  /** What was sent to a renderer that crashed will never be acknowledged. */
  adopt(): ShellInfo[] {
    return [...this.shells.values()].map(({ id, title }) => {
      this.acknowledge(id, Infinity);
      return { id, title };
    });
  }

  write(id: number, data: string | Buffer): void {
    this.shells.get(id)?.pty.write(data);
  }

  resize(id: number, cols: number, rows: number): void {
    this.shells.get(id)?.pty.resize(cols, rows);
  }

  acknowledge(id: number, bytes: number): void {
    const shell = this.shells.get(id);
    if (!shell) return;
    shell.unacknowledged = Math.max(0, shell.unacknowledged - bytes);
    if (shell.unacknowledged < LOW_MARK) shell.pty.resume();
  }

  /** Hangs up, as closing any terminal does; the shell passes that on to its jobs. */
  async close(id: number): Promise<void> {
    const shell = this.shells.get(id);
    if (!shell) return;
    shell.pty.kill('SIGHUP');
    const timer = setTimeout(() => shell.pty.kill('SIGKILL'), 2000);
    await shell.exited;
    clearTimeout(timer);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.shells.keys()].map((id) => this.close(id)));
  }
}
