import type { Note, Severity, SyclOptions, Target } from '../translate/types';

// Texts are read and written as Latin-1, so one character is one byte. Paths are `/`-separated and relative:
// `path` to the port, `source` to the root of the original.

export interface PortOptions extends SyclOptions {
  /** An outside translator; the built-in one if absent. */
  engine?: string;
  /** Overrides the root that is found by following includes. */
  root?: string;
  /** More folders in which headers are looked for. */
  includeFolders?: string[];
  /** Folders and files, relative to the chosen folder, that are left out. */
  exclude?: string[];
  /** Ports only what this Make or CMake target is built from. */
  buildTarget?: string;
  /** For CPU OpenMP: the ids of the loops to offload, from `listLoops`, or `safe` for all that can be. */
  loops?: string[] | 'safe';
}

/** When porting again, whatever is absent is as it was last time. */
export interface PortRequest extends PortOptions {
  /** The folder or single file to port. */
  source?: string;
  target?: Target;
  out: string;
  /** Project rules to add: names with their replacements. */
  rules?: Record<string, string>;
  /** Paths in the port whose hand edits, or deletion, give way to the generated text. */
  restore?: string[];
  onProgress?: (step: string) => void;
}

export interface BuildSystem {
  system: 'make' | 'cmake';
  /** Where its top file lies, relative to the port and to the root alike. */
  folder: string;
  /** The original has no usable build file, so Portwright wrote this one. */
  generated: boolean;
  /** For a generated build, where its headers were found. */
  includeFolders?: string[];
}

export interface FileRecord {
  /** Absent for a file that the port adds, such as a support header. */
  source?: string;
  /** `text` is merged and shown, `data` is copied, and a `link` leads to large data or to another file. */
  kind: 'text' | 'data' | 'link';
  /** Of what Portwright last generated; for a link, where it leads. */
  hash: string;
  /** Of the source, if the generated text differs from it. */
  sourceHash?: string;
  /** How many hunks the translator made; absent for a file that is mirrored as it is. */
  hunks?: number;
}

export interface Conflict {
  /** The path in the port. */
  file: string;
  /** `text`: the file holds conflict markers. `kept`: it could not be merged, and the user's version stands. */
  kind: 'text' | 'kept';
  message: string;
}

export interface Manifest {
  version: 1;
  /** The folder or file that the user chose. Absolute here, and relative to the port on disk. */
  source: string;
  /** The folder that the port mirrors. Absolute here. */
  root: string;
  /** The chosen folder, relative to the root; '' for the root itself. */
  folder: string;
  commit?: string;
  target: Target;
  options: PortOptions;
  build: BuildSystem;
  /** By path in the port. */
  files: Record<string, FileRecord>;
  /** The rules that only swap a name; their lines make hunks of their own. */
  plainRules: string[];
  notes: Note[];
  /** As of the last port. `conflictsOf` gives those that are still open. */
  conflicts: Conflict[];
}

export interface Port {
  /** Absolute. */
  directory: string;
  manifest: Manifest;
}

export interface PortResult extends Port {
  files: { path: string; source?: string; change: 'created' | 'updated' | 'merged' | 'removed' | 'none' }[];
  notes: Note[];
  conflicts: Conflict[];
}

export interface FileState {
  path: string;
  source?: string;
  kind: FileRecord['kind'];
  status: 'mirrored' | 'ported' | 'added' | 'edited' | 'conflict' | 'deleted';
  hunks: number;
  reviewedHunks: number;
  notes: Record<Severity, number>;
}

/** Half-open, counted from 0. */
export interface LineRange {
  from: number;
  to: number;
}

/** One stretch in which the port differs from the original or from what was generated. */
export interface Hunk {
  /** Depends on the hunk's text, not its place, so a reviewed mark outlives changes elsewhere. */
  id: string;
  original: LineRange;
  generated: LineRange;
  current: LineRange;
  /** Keys of `TargetInfo.rules`. */
  rules: string[];
  handEdited: boolean;
  reviewed: boolean;
}

export interface ConflictRegion {
  /** Lines of the current text, markers included. */
  lines: LineRange;
  yours: string;
  generated: string;
}

export interface TextView {
  kind: 'text';
  path: string;
  source?: string;
  /** The source as it was when last ported; '' for an added file. */
  original: string;
  generated: string;
  current: string;
  hunks: Hunk[];
  conflicts: ConflictRegion[];
  notes: (Note & { currentLine: number })[];
}

export type FileView = TextView | { kind: 'data' | 'link'; path: string; source?: string; size: number };

export type Resolution = 'yours' | 'generated' | 'both';
