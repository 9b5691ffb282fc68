import path from 'node:path';
import { utilityProcess, type UtilityProcess } from 'electron';
import type { Emit, Reply } from '../../preload/channels';
import type { Folders } from '../../preload/types';
import { valueOf } from './reply';
import type { FromWorker, TaskName, Tasks, ToWorker } from './worker/protocol';

/** How long a cancelled job has to end its children before its process is ended. */
const GRACE_MS = 5000;
const CANCELLED: Reply = { error: { name: 'AbortError', message: 'Cancelled.' } };
const CRASHED: Reply = {
  error: { name: 'WorkError', message: 'The worker process stopped unexpectedly. Your edits are intact; try again.' },
};

interface Call {
  name: string;
  process: UtilityProcess;
  cancelled: boolean;
  reply: Promise<Reply>;
  settle(reply: Reply): void;
}

/** Runs use cases in utility processes: one that lasts and is replaced if it dies, and one for each long computation. */
export class Workers {
  private lasting?: UtilityProcess;
  private readonly calls = new Map<number, Call>();
  private lastId = 0;
  /** Called when the lasting process has died, so that what it was watching can be watched again. */
  onLoss = (): void => {};

  constructor(private readonly emit: Emit) {}

  /** Starts the lasting process ahead of its first call. */
  warmUp(): UtilityProcess {
    return (this.lasting ??= this.start());
  }

  request(name: TaskName, input: unknown, folders: Folders | undefined, alone = false): Promise<Reply> {
    const process = alone ? this.start() : this.warmUp();
    const id = ++this.lastId;
    let settle: Call['settle'] = () => {};
    const reply = new Promise<Reply>((resolve) => (settle = resolve));
    this.calls.set(id, { name, process, cancelled: false, reply, settle });
    process.postMessage({ id, name, input, folders } satisfies ToWorker);
    return reply.finally(() => {
      this.calls.delete(id);
      if (alone) process.kill();
    });
  }

  async call<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    folders?: Folders,
    alone = false,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return valueOf<never>(await this.request(name, input, folders, alone));
  }

  /** Cancels the calls of one name, or all, and waits until they have ended. */
  async cancel(name?: string): Promise<void> {
    const calls = [...this.calls].filter(([, call]) => name === undefined || call.name === name);
    await Promise.all(
      calls.map(async ([id, call]) => {
        // Describing a folder starts no job, so there is nothing to wait for.
        if (call.name === 'describe') return call.settle(CANCELLED);
        call.cancelled = true;
        call.process.postMessage({ cancel: id } satisfies ToWorker);
        // A process that computes cannot hear the message. Its writes are atomic, so it can be ended at any point.
        const timer = setTimeout(() => call.process.kill(), call.process === this.lasting ? GRACE_MS : 300);
        await call.reply;
        clearTimeout(timer);
      }),
    );
  }

  /** Ends all that the workers have started. */
  async shutDown(): Promise<void> {
    this.onLoss = () => {};
    await this.cancel();
    if (this.lasting) await this.request('disconnect', undefined, undefined);
  }

  private start(): UtilityProcess {
    const child = utilityProcess.fork(path.join(import.meta.dirname, 'worker.js'), [], {
      serviceName: 'Portwright worker',
    });
    child.on('message', (message: FromWorker) => {
      if ('event' in message) this.emit(message.event, message.payload);
      else this.calls.get(message.id)?.settle(message.reply);
    });
    child.on('exit', () => {
      for (const call of this.calls.values()) {
        if (call.process === child) call.settle(call.cancelled ? CANCELLED : CRASHED);
      }
      if (child !== this.lasting) return;
      this.lasting = undefined;
      setTimeout(() => this.onLoss(), 500);
    });
    return child;
  }
}
