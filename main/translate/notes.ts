import { lineFinder } from './syntax/lines';
import type { Note, NoteKind } from './types';

/** Collects one file's notes, at most one of a kind on a line. `kinds` is the translator's table of notes. */
export class NoteList<Code extends string> {
  readonly notes: Note[] = [];
  private readonly seen = new Set<string>();
  private readonly lineOf: (offset: number) => number;

  constructor(
    private readonly kinds: Record<Code, NoteKind>,
    private readonly file: string,
    text: string,
  ) {
    this.lineOf = lineFinder(text);
  }

  /** `subject` says what was found, as a sentence; the kind's advice follows it. */
  add(code: Code, offset: number, subject = `${this.kinds[code].title}.`): void {
    const line = this.lineOf(offset);
    if (this.seen.has(`${code}:${line}`)) return;
    this.seen.add(`${code}:${line}`);
    const { severity, advice } = this.kinds[code];
    this.notes.push({ severity, code, file: this.file, line, message: `${subject} ${advice}` });
  }
}
