export const TARGETS = ['sycl', 'hip', 'openmp', 'xpu'] as const;
export type Target = (typeof TARGETS)[number];

/** Replaces `start` to `end` of the source text. A file's edits are sorted and never overlap. */
export interface Edit {
  start: number;
  end: number;
  text: string;
  /** The key of a `Rule`. */
  rule: string;
}

export interface Rule {
  title: string;
  /** One or two sentences, shown beside a hunk. */
  why: string;
  /** Only swaps a name, so a reviewer may hide it. */
  plainRename?: true;
}

export type Severity = 'blocker' | 'check' | 'tip';

/** Each kind of note is written once; the notes list, `explain` and the docs all show this text. */
export interface NoteKind {
  severity: Severity;
  title: string;
  advice: string;
}

export interface Note {
  severity: Severity;
  /** The key of a `NoteKind`. */
  code: string;
  /** The source file, relative to the root. */
  file: string;
  /** The source line, from 1. */
  line: number;
  message: string;
}

export const SYCL_DIALECTS = ['dpcpp', 'standard'] as const;
export const SYCL_MEMORIES = ['usm', 'buffers'] as const;

/** The first of each list is the default. */
export interface SyclOptions {
  dialect?: (typeof SYCL_DIALECTS)[number];
  memory?: (typeof SYCL_MEMORIES)[number];
}

export interface Project {
  /** Text of every source and build file, read as Latin-1, by its `/`-separated path below the root. */
  texts: ReadonlyMap<string, string>;
  /** Every mirrored file, data included. */
  paths: ReadonlySet<string>;
  /** The folder that the user chose, relative to the root; '' for the root itself. */
  folder: string;
  /** The files that `#include` of a name in a file may reach: none for system and missing headers. */
  resolveInclude(from: string, name: string): readonly string[];
  /** Where a source file lands in the port. */
  outputPath(path: string): string;
  /** The user's project rules: a name that is replaced wherever it is code, ahead of the built-in rules. */
  renames: ReadonlyMap<string, string>;
  sycl?: SyclOptions;
  /** The ids of the host loops to offload; all the safe ones if absent. */
  loops?: readonly string[];
  /** Whether any source file matches a pattern, by the pattern's text. A translator looks here first, and adds what it finds out. */
  mentions?: Map<string, boolean>;
  /** The text of a support file, by its path below resources/. */
  readResource(path: string): string;
}

/** How each file, by its path, bears on the rest of a port other than through `#include`. */
export interface Ties {
  /** The names that it shares with files of other translation units. */
  linkNames: Map<string, string[]>;
  /** What it asks of the support files, which depend only on what any file asks. */
  needs: Map<string, string[]>;
}

export interface Translation {
  /** Edits by source path. A file with none is mirrored as it is. */
  edits: Map<string, Edit[]>;
  /** Files that have no source, such as support headers, by their path in the port. */
  added: Map<string, string>;
  notes: Note[];
  /** An added header that the compiler must read ahead of every C++ file. */
  firstHeader?: string;
  /** A translator that gives these can be run again on a changed file and its neighbours alone. */
  ties?: Ties;
}

/** Ports source code. Build files are ported separately, in build-files/. */
export type Translator = (project: Project) => Translation;
