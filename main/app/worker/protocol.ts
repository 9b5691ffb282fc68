import type { ChannelOf, Emit, Events, Input, Reply, Result } from '../../../preload/channels';
import type { Folders } from '../../../preload/types';
import type { JobContext } from '../../jobs/context';
import type { tasks } from './tasks';

export interface TaskContext {
  /** Throws when no project is open. */
  readonly folders: Folders;
  /** Where builds happen: the port, or a source that needs none. */
  readonly folder: string;
  hasProject: boolean;
  /** Mirrors a job to the terminal. */
  job: JobContext;
  /** For discovery, which has nothing to show. */
  quiet: JobContext;
  emit: Emit;
}

export type WorkerChannel = ChannelOf<'worker' | 'build' | 'process'>;
export type WorkerHandlers = {
  [Name in WorkerChannel]: (input: Input<Name>, context: TaskContext) => Result<Name> | Promise<Result<Name>>;
};

/** What only the main process may ask for, since the input holds paths from outside the project. */
export type Tasks = typeof tasks;
export type TaskName = WorkerChannel | keyof Tasks;

export type ToWorker = { id: number; name: TaskName; input: unknown; folders?: Folders } | { cancel: number };
export type FromWorker = { id: number; reply: Reply } | { event: keyof Events; payload: Events[keyof Events] };
