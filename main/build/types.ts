export interface BuildRequest {
  /** A port, or a folder that needs no porting. */
  folder: string;
  toolchain?: string;
  /** Architecture flags follow the device, unless `arch` is given. */
  device?: string;
  arch?: string;
  target?: string;
  /** CMake cache variables or Make variables. */
  defines?: Record<string, string>;
  /** Options for an autotools project's `configure`. */
  configure?: string[];
  host?: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** Relative to the folder when inside it, absolute otherwise; absent for a linker's message. */
  file?: string;
  line?: number;
  column?: number;
  message: string;
}

export interface BuildResult {
  ok: boolean;
  /** Why it failed, and the next step. */
  problem?: string;
  toolchain: string;
  diagnostics: Diagnostic[];
  /** Programs that the build made, relative to the folder. */
  programs: string[];
  seconds: number;
}

export interface RunRequest extends BuildRequest {
  /** A named run from the settings; the first by default. */
  run?: string;
  program?: string;
  args?: string[];
  /** Such as `mpirun -n 2`. */
  launcher?: string;
  /** In seconds. */
  timeLimit?: number;
}

export interface RunResult {
  build: BuildResult;
  /** Absent when the build failed. */
  outcome?: {
    program: string;
    device: string;
    deviceName: string;
    /** 128 plus the signal's number when a signal ended it. */
    exitCode: number;
    /** A crash or a time-out, in words. */
    problem?: string;
    seconds: number;
  };
}
