// What crosses the bridge, besides the use cases' own results.
import type { ConflictRegion, Conflict, FileState, Hunk, PortOptions } from '../main/port/types';
import type { Model } from '../main/toolchains/types';
import type { Language } from '../main/translate/languages';
import type { Note, NoteKind, Rule, Target } from '../main/translate/types';

/** The folders that a window has open. Requests name files below them, never by an absolute path. */
export interface Folders {
  source: string;
  port?: string;
  /** Absent for a folder that needs no porting, which is edited and built in place. */
  target?: Target;
}

export interface ProjectInfo extends Folders {
  name: string;
  /** What the source is written in; for a port, what it was ported to. */
  model: Model;
  /** Where the chosen folder lies in the tree; '' for the top. */
  folder: string;
  /** As of the last port; the window changes its copy until it ports again. */
  options: PortOptions;
}

export interface AppState {
  home: string;
  targetNames: Record<Target, { from: string; to: string }>;
  recent: Folders[];
  /** The name of the folder that the app started with, until it is open. */
  opening?: string;
}

export interface Listing {
  /** Sorted as a tree shows them. */
  paths: string[];
  /** Only of files that are more than a mirror of their source. */
  states: FileState[];
  notes: Note[];
  conflicts: Conflict[];
  /** The outside translator that made the port. */
  engine?: string;
  rules: Record<string, Rule>;
  noteKinds: Record<string, NoteKind>;
}

/** What the editor's text leaves out of a file, to be put back on saving. */
export interface TextFormat {
  bom: boolean;
  crlf: boolean;
}

export interface TextDocument {
  kind: 'text';
  path: string;
  source?: string;
  language?: Language;
  editable: boolean;
  format: TextFormat;
  /** Absent for a file outside a port. */
  original?: string;
  current: string;
  hunks: Hunk[];
  conflicts: Pick<ConflictRegion, 'lines'>[];
  notes: (Note & { currentLine: number })[];
}

export type FileDocument =
  TextDocument | { kind: 'data' | 'link' | 'too-large' | 'deleted' | 'missing'; path: string; size: number };

/** A line, from 1, of a file in the tree or of that file's original. */
export interface Place {
  path: string;
  line?: number;
  column?: number;
  side?: 'original' | 'current';
}

export interface ShellInfo {
  id: number;
  title: string;
}

/** What another translator makes of the port's source. Each file has the port's generated text as its `original`. */
export interface EngineComparison {
  /** The first of those that differ. */
  files: TextDocument[];
  differing: number;
  /** How many the other translator leaves. */
  blockers: number;
}
