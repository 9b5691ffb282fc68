import type { Finished } from '../jobs/execute';
import type { Project, Target } from '../translate/types';

export interface EngineInfo {
  id: string;
  name: string;
  target: Target;
  available: boolean;
  /** Why it is not, and how to get it. */
  problem?: string;
}

export interface Warning {
  /** In the source, from 1. */
  line: number;
  text: string;
  /** `left`: the engine did not translate this. `silent`: the same, and it would compile as it is. */
  kind: 'review' | 'left' | 'silent';
}

export interface EngineOutput {
  /** Absent if the engine made nothing of the file. */
  text?: string;
  warnings: Warning[];
}

/** A folder that is thrown away, in which an engine works. Paths are relative to it. */
export interface Workshop {
  readonly folder: string;
  /** Runs the engine's program here. */
  run(args: string[]): Promise<Finished>;
  write(file: string, text: string): void;
  read(file: string): string | undefined;
  list(folder: string): string[];
  /** The CUDA installation that belongs to `nvcc` or CUDA_PATH, if there is one. */
  cudaFolder(): Promise<string | undefined>;
}

/** The C, C++, CUDA and Fortran files of a project, with plain line feeds and no byte-order mark. */
export interface EngineInput extends Pick<Project, 'texts'> {
  /** Those that are compiled by themselves. */
  sources: readonly string[];
  /** Where the project's headers were found: below the root, or else absolute. */
  includeFolders: readonly string[];
}

export interface EngineResult {
  outputs: Map<string, EngineOutput>;
  /** Headers that the output needs, by the name that it includes. */
  headers?: Map<string, string>;
}

export interface Engine {
  id: string;
  name: string;
  target: Target;
  /** The names that its program goes by. */
  programs: string[];
  /** Shell patterns of folders that hold it, besides those on PATH. */
  folders?: string[];
  howToGet: string;
  translate(input: EngineInput, workshop: Workshop): Promise<EngineResult>;
}
