import { EditList } from '../edits';
import { NoteList } from '../notes';
import { indentAt, lineEndOf, lineStart } from '../syntax/lines';
import type { Project, Translation } from '../types';
import { flagChanges } from './flags';
import { BUILD_NOTES } from './rules';
import type { BuildTarget } from './types';
import { replaceWords, type Range, type Word } from './words';

/** One build file's edits and notes. */
export class FileChanges {
  readonly edits = new EditList();
  readonly notes: NoteList<keyof typeof BUILD_NOTES>;
  private readonly insertions = new Set<string>();
  private removed: Range = { start: -1, end: -1 };

  constructor(
    path: string,
    readonly text: string,
    private readonly target: BuildTarget,
  ) {
    this.notes = new NoteList(BUILD_NOTES, path, text);
  }

  get dropsToolkit(): boolean {
    return this.target.cmake.cudaBecomes !== undefined;
  }

  replace(range: Range, replacement: string, rule: string): void {
    replaceWords(this.edits, this.text, range, replacement, rule);
  }

  /** A fragment is visited once for each Makefile that includes it, so an insertion counts once. */
  insert(at: number, text: string, rule: string): void {
    if (!this.insertions.has(`${at}:${text}`)) this.edits.insert(at, text, rule);
    this.insertions.add(`${at}:${text}`);
  }

  get lineEnd(): string {
    return lineEndOf(this.text);
  }

  insertLinesBefore(at: number, lines: string[], rule: string): void {
    this.insert(at, lines.map((line) => line + this.lineEnd + indentAt(this.text, at)).join(''), rule);
  }

  /** Adds lines below the one that holds `at`. */
  insertLinesAfter(at: number, lines: string[], rule: string): void {
    const added = lines.map((line) => this.lineEnd + indentAt(this.text, at) + line).join('');
    this.insert(at + this.restOfLine(at).trimEnd().length, added, rule);
  }

  /** With no lines, a range that stands alone takes its line with it. */
  replaceWithLines(range: Range, lines: string[], rule: string): void {
    const indent = indentAt(this.text, range.start);
    const start = lineStart(this.text, range.start);
    const rest = this.restOfLine(range.end);
    if (lines.length === 0 && start + indent.length === range.start && /^\s*(?:#(?!\[)[^]*)?$/.test(rest)) {
      // Lines that go from between two blank lines take one of those along.
      const from = start === this.removed.end ? this.removed.start : start;
      let end = range.end + rest.length;
      if (/\n\r?\n$/.test(this.text.slice(Math.max(0, from - 3), from)))
        end += /^\r?\n/.exec(this.text.slice(end, end + 2))?.[0].length ?? 0;
      this.removed = { start: from, end };
      this.edits.replace(start, end, '', rule);
    } else {
      this.edits.replace(range.start, range.end, lines.join(this.lineEnd + indent), rule);
    }
  }

  private restOfLine(at: number): string {
    return this.text.slice(at, this.text.indexOf('\n', at) + 1 || undefined);
  }

  /** Gives the words that are not dropped. `write` puts a replacement into the form that the place needs. */
  mapFlags(words: readonly Word[], write = (flags: string): string => flags): Word[] {
    const dropped = new Set<Word>();
    for (const { words: found, replacement, unsupported } of flagChanges(words, this.target)) {
      const [{ start, text }] = found;
      if (unsupported) {
        this.notes.add('build-device-binary', start, `${text} has no counterpart.`);
        continue;
      }
      this.replace({ start, end: found.at(-1)!.end }, write(replacement), 'build-flag');
      if (write(replacement) === '') for (const word of found) dropped.add(word);
    }
    return words.filter((word) => !dropped.has(word));
  }
}

export class BuildChanges {
  private readonly files = new Map<string, FileChanges>();

  constructor(
    readonly project: Project,
    readonly target: BuildTarget,
    /** The user's own include folders: below the root, or else absolute. */
    readonly includeFolders: readonly string[],
    readonly firstHeader?: string,
  ) {}

  of(path: string): FileChanges {
    if (!this.files.has(path)) this.files.set(path, new FileChanges(path, this.project.texts.get(path)!, this.target));
    return this.files.get(path)!;
  }

  finish(): Translation {
    const files = [...this.files];
    return {
      edits: new Map(files.map(([path, { edits }]) => [path, edits.finish()])),
      added: new Map(),
      notes: files.flatMap(([, { notes }]) => notes.notes),
    };
  }
}
