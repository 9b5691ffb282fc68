import type { PortOptions, PortRequest } from '../port/types';
import type { Target } from '../translate/types';

export const MODELS = [
  'cuda',
  'cuda-fortran',
  'hip',
  'sycl',
  'openacc',
  'openmp',
  'openmp-offload',
  'kokkos',
  'opencl',
  'pytorch',
  'tensorflow',
] as const;
export type ScannedModel = (typeof MODELS)[number];

/** Lines, counted from 1, by file. Every figure of a scan comes with these. */
export type Places = Record<string, number[]>;

export interface Tally {
  files: number;
  /** Lines of code on which it appears. */
  lines: number;
}

export interface Finding extends Tally {
  name: string;
  places: Places;
  /** What does its work after a port. */
  counterparts?: { sycl?: string; hip?: string };
}

export type ModelTallies = Partial<Record<ScannedModel, Tally>>;

export interface Outlook {
  target: Target;
  /** Files of the source that the port changes, build files among them. */
  changed: number;
  /** New files to review, such as a generated build. Support files are the same in every port, and do not count. */
  added: number;
  /** Files that are changed or have a blocker, and how many of them have none. */
  files: number;
  automatic: number;
  /** By cause. */
  blockers: Finding[];
  /** Folders, in the order that is suggested: fewest blockers first. */
  order: { folder: string; files: number; blockers: number }[];
}

export interface Scan {
  folder: string;
  /** Source files that were read. */
  files: number;
  models: Partial<Record<ScannedModel, Tally & { places: Places }>>;
  /** By the first folder of each path; '.' for files at the top. */
  folders: { folder: string; models: ModelTallies }[];
  /** By the macro of the innermost `#if` that encloses the lines. */
  guards: { guard: string; models: ModelTallies; places: Places }[];
  libraries: Finding[];
  /** Device and memory queries, managed memory and profiler markers. */
  features: Finding[];
  /** Files that exist for CUDA and for HIP, but not for an Intel GPU. */
  variants: { cuda: string; hip: string }[];
  buildOptions: Finding[];
  testFolders: { folder: string; files: number }[];
  unread: { file: string; problem: string }[];
}

/** The outlook is always the built-in translator's. */
export type OutlookRequest = ScanRequest & Omit<PortOptions, 'engine'> & Pick<PortRequest, 'rules'>;

export interface ScanRequest {
  folder: string;
  exclude?: string[];
}
