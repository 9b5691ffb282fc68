import type { Span, Tokens } from './tokens';
import type { Vocabulary } from './vocabulary';

/** A map from some of a finished vocabulary's words, which finds them among tokens without looking at any string. */
export class WordTable<Value> {
  private readonly marks: Uint8Array;
  private readonly values = new Map<number, Value>();

  constructor(
    private readonly vocabulary: Vocabulary,
    entries: Iterable<readonly [string, Value]> = [],
  ) {
    this.marks = new Uint8Array(vocabulary.words.length);
    for (const entry of entries) this.set(entry[0], entry[1]);
  }

  get(word: string): Value | undefined {
    return this.values.get(this.vocabulary.find(word));
  }

  /** A word that no text has is left out. */
  set(word: string, value: Value): void {
    const id = this.vocabulary.find(word);
    if (id < 0) return;
    this.marks[id] = 1;
    this.values.set(id, value);
  }

  /** Calls `visit` for each of the span's tokens whose word is in the table. */
  visit(tokens: Tokens, { from, to }: Span, visit: (at: number, value: Value) => void): void {
    for (let at = tokens.nextMarked(this.marks, from, to); at < to; at = tokens.nextMarked(this.marks, at + 1, to))
      visit(at, this.values.get(tokens.id(at))!);
  }
}
