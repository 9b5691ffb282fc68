import type { BuildResult, RunRequest } from '../build/types';

export const PROFILERS = [
  'built-in',
  'vtune-offload',
  'vtune-hotspots',
  'advisor-roofline',
  'advisor-offload',
] as const;
export type Profiler = (typeof PROFILERS)[number];

export interface ProfileRequest extends RunRequest {
  /** The built-in one by default. */
  tool?: Profiler;
  /** Where the original is built and run; by default, where the port is. */
  originalHost?: string;
}

/** All the work that one place in the source started. */
export interface ProfileRow {
  /** A `loop` is a parallel region on the host. */
  kind: 'kernel' | 'copy' | 'loop';
  name: string;
  /** Where it is started, relative to the folder; absent if that is not known. */
  file?: string;
  line?: number;
  /** Where a named kernel is defined. */
  definition?: { file: string; line: number };
  calls: number;
  seconds: number;
  bytes?: number;
  /** The same row's time in the profile before this one, and in the original. */
  lastSeconds?: number;
  originalSeconds?: number;
}

/** One bar of the timeline. Times are in seconds, from the first bar's start. */
export interface Span {
  /** An index into `rows`. */
  row: number;
  /** One for each queue, stream or thread, from 0. */
  lane: number;
  start: number;
  seconds: number;
}

export interface Profile {
  tool: Profiler;
  /** ISO 8601. */
  date: string;
  run: string;
  deviceName: string;
  /** Wall time of the whole program. */
  seconds: number;
  /** Longest first. */
  rows: ProfileRow[];
  timeline: Span[];
  /** The original's own profile, where it ran. Its files are relative to the original's root. */
  original?: { deviceName: string; seconds: number; rows: ProfileRow[] };
  /** An HTML report on this machine, from Advisor. */
  report?: string;
  /** What was left out, and why. */
  remarks: string[];
}

export interface ProfileResult {
  build: BuildResult;
  /** Absent when the build or the program failed; `problem` then says why. */
  profile?: Profile;
  problem?: string;
}

/** A profiler or debugger as a picker shows it. */
export interface ToolInfo {
  id: Profiler | 'debugger';
  name: string;
  /** How to get it, if it is missing; null if it is there. */
  problem: string | null;
}

export interface DebugRequest extends RunRequest {
  /** Places to stop at, as `FILE:LINE` or a function's name. With any, the program is started. */
  breakpoints?: string[];
  /** The value of TERM. */
  terminal?: string;
}
