import type { BuildResult, RunRequest } from '../build/types';

export type Verdict = 'matches' | 'differs' | 'unchecked' | 'not-run' | 'failed';

export interface VerifyRequest extends RunRequest {
  /** A file of saved output, in place of the run's own reference. */
  expect?: string;
  /** The project's own test command, in place of the same. */
  test?: string;
  /** A folder with another implementation, in place of the same. */
  against?: string;
  /** Patterns of lines to set aside, besides the run's own. */
  ignore?: string[];
  /** A pattern that the output must hold, in place of the run's own. */
  pass?: string;
  /** Where the reference is built and run; by default, where the port is. */
  originalHost?: string;
}

/** One side of a difference: the line itself and its neighbours. */
export interface Excerpt {
  /** From 1; null when this side has no such line. */
  line: number | null;
  text: string | null;
  before: string[];
  after: string[];
}

export interface Difference {
  /** `standard output`, or a written file's path. */
  where: string;
  message: string;
  expected: Excerpt;
  actual: Excerpt;
}

/** A line that was not compared, or was compared only in its words. */
export interface SetAside {
  where: string;
  line: number;
  text: string;
  reason: 'timing' | 'device' | 'banner' | 'pattern';
}

/** One row of the history. */
export interface VerdictRecord {
  verdict: Verdict;
  /** What was observed, and the next step. */
  reason: string;
  run: string;
  host: string;
  toolchain?: string;
  device?: string;
  deviceName?: string;
  /** In words: `the original, built with nvcc 13.0`, `expected.txt`. */
  reference?: string;
  /** Wall time of the port's run. */
  seconds?: number;
  referenceSeconds?: number;
  /** ISO 8601. */
  date: string;
}

export interface VerifyResult extends VerdictRecord {
  folder: string;
  build?: BuildResult;
  /** The first one. */
  difference?: Difference;
  setAside: SetAside[];
  compared: { lines: number; numbers: number; files: string[] };
  tolerance: { relative: number; absolute: number };
}

export interface HistoryEntry extends VerdictRecord {
  /** The code or the settings have changed since. */
  stale: boolean;
}
