import { isNameStart } from './characters';

/**
 * Gives each distinct word one string and a number. A word is looked up where it stands in the text, so a million
 * tokens allocate only their few thousand words. The number of a single ASCII character is its code.
 */
export class Vocabulary {
  readonly words: string[] = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  readonly isName: boolean[] = this.words.map((word) => isNameStart(word.charCodeAt(0)));
  private readonly ids = new Map(this.words.map((word, id) => [word, id]));
  /** The latest word for each hash, which saves slicing a word out of its text to ask `ids`. */
  private readonly recent = new Int32Array(1 << 16);

  /** The number of a word, or -1 if no text had it. */
  find(word: string): number {
    return this.ids.get(word) ?? -1;
  }

  add(word: string): number {
    let id = this.ids.get(word);
    if (id === undefined) {
      this.ids.set(word, (id = this.words.push(word) - 1));
      this.isName.push(isNameStart(word.charCodeAt(0)) && !word.endsWith('"') && !word.endsWith("'"));
    }
    return id;
  }

  addFrom(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = ((hash << 5) - hash + text.charCodeAt(at)) | 0;
    return this.addHashed(text, start, end, hash);
  }

  /** For a lexer that has hashed the word while finding its end. A poor hash only costs time. */
  addHashed(text: string, start: number, end: number, hash: number): number {
    const place = Math.imul(hash, 0x9e3779b1) >>> 16;
    const id = this.recent[place];
    const word = this.words[id];
    let isSame = word.length === end - start;
    for (let at = 0; isSame && at < word.length; at++) isSame = word.charCodeAt(at) === text.charCodeAt(start + at);
    return isSame ? id : (this.recent[place] = this.add(text.slice(start, end)));
  }
}
