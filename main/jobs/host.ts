import type { Readable } from 'node:stream';

export type Environment = Record<string, string>;

export interface Command {
  argv: string[];
  cwd?: string;
  /** The whole environment; the host's own when absent. */
  env?: Environment;
  /** In seconds, not counting time in a queue. */
  timeLimit?: number;
  /** A file on the host for standard input. */
  inputFile?: string;
  /** A folder that the command needs besides `cwd`; a container mounts it. */
  mount?: string;
  /** It needs the host's devices, which on a cluster means a job in the queue. */
  onDevices?: boolean;
  /** How many processes its launcher starts. */
  ranks?: number;
  /** Names a queued job, so that a later call finds it again after a disconnect. */
  key?: string;
}

export interface Streams {
  signal?: AbortSignal;
  /** Bytes for standard input. `inherit` reaches only a job on this machine. */
  input?: Readable | 'inherit';
  stdout(data: Buffer): void;
  stderr(data: Buffer): void;
  /** The host's own news, such as a job's number. */
  note(text: string): void;
}

export interface Exit {
  /** 128 plus the signal's number when a signal ended it. */
  code: number;
  timedOut: boolean;
  seconds: number;
}

/** What a pty on this machine starts. */
export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: Environment;
}

/** A machine that runs commands. It needs a POSIX shell, bash and the GNU tools, and no Node. */
export interface Host {
  readonly id: string;
  /** Where copies of projects go; absent when projects are built where they are. */
  readonly copies?: string;
  /** Present where commands wait in a queue. */
  readonly queue?: {
    /** What each job asks for. */
    resources: string[];
    /** A job of this key was submitted, and nobody has seen its end. */
    holds(key: string): Promise<boolean>;
  };
  /** What a login there starts with. */
  environment(): Promise<Environment>;
  /** Ends once the command and its children have. Rejects when cancelled, or when the host itself fails. */
  execute(command: Command, streams: Streams): Promise<Exit>;
  /** How to run the command interactively. */
  terminal(command: Command): Launch;
}
