import type { PreprocessorLine } from './conditionals';
import { lexFortran } from './fortran-lexer';
import { textStart } from './lines';
import type { Tokens } from './tokens';

/** A statement or directive with its continuation lines joined and its comments left out. */
export class FortranStatement {
  text = '';
  label = '';
  /** Where its last piece of code ends. */
  end: number;
  /** The comments on and between its lines. */
  comments: string[] | undefined;
  /** A preprocessor line stands between its lines. */
  interrupted = false;
  /** A directive between the lines of a continued statement. */
  isStray = false;
  /** Pairs of an index in `text` and its offset in the file. */
  private readonly pieces: number[] = [];
  private lexed: Tokens | undefined;

  /** `sentinel` is `acc`, `omp` or the like for a directive, and '' for code. */
  constructor(
    readonly sentinel: string,
    readonly start: number,
  ) {
    this.end = start;
  }

  append(piece: string, offset: number): void {
    this.pieces.push(this.text.length, offset);
    this.text += piece;
    const length = piece.trimEnd().length;
    if (length > 0) this.end = offset + length;
  }

  offsetOf(index: number): number {
    let at = this.pieces.length - 2;
    while (at > 0 && this.pieces[at] > index) at -= 2;
    return this.pieces[at + 1] + index - this.pieces[at];
  }

  /** Words are in lower case, and their starts are indices in `text`. */
  get tokens(): Tokens {
    return (this.lexed ??= lexFortran(this.text));
  }
}

export interface FortranSource {
  text: string;
  fixedForm: boolean;
  statements: FortranStatement[];
  preprocessor: PreprocessorLine[];
}

export function isFixedForm(path: string, text: string): boolean {
  if (/\.(f\d\d|cuf)$/i.test(path)) return /\.f77$/i.test(path);
  if (/^ {0,4}(module|program|subroutine|function|use|implicit|end|do) /im.test(text)) return false;
  return /\.(f|for|ftn|fpp)$/i.test(path) || /^([c*](\$|\s|-)| {5}[^\s\d!a-z])/im.test(text);
}

const FIXED_WIDTH = 72;
const FREE_SENTINEL = /!(?:\$(acc|omp|cuf)(?!\w)|(?:\$|@acc)(?=[\s&]))/iy;
const FIXED_SENTINEL = /[!c*](?:\$(acc|omp|cuf)|\$(?=[ \d]{3})|@acc)/iy;
const SPECIAL = /["'!;]/g;

class Reader {
  readonly statements: FortranStatement[] = [];
  readonly preprocessor: PreprocessorLine[] = [];
  /** The statement that the next line may continue. */
  private open: FortranStatement | undefined;
  private openQuote = '';
  private pendingComments: string[] = [];
  private pendingInterruption = false;

  constructor(
    private readonly text: string,
    private readonly fixedForm: boolean,
  ) {
    for (let start = textStart(text); start < text.length;) {
      let end = this.lineEnd(start);
      let first = start;
      while (first < end && text.charCodeAt(first) <= 32) first++;
      if (text[first] === '#' && !(fixedForm && first === start + 5)) {
        while (end < text.length && /\\\s*$/.test(text.slice(Math.max(first, end - 4), end)))
          end = this.lineEnd(end + 1);
        const name = /^#\s*(\w*)/.exec(text.slice(first, end))![1];
        this.preprocessor.push({ name, start: first, end: text[end - 1] === '\r' ? end - 1 : end });
        this.pendingInterruption = true;
      } else if (first < end) {
        const stop = text[end - 1] === '\r' ? end - 1 : end;
        if (fixedForm) this.fixedLine(start, first, stop);
        else this.freeLine(first, stop);
      }
      start = end + 1;
    }
  }

  private lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  private sentinelAt(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  private comment(from: number, to: number): void {
    if (this.open) this.pendingComments.push(`!${this.text.slice(from + 1, to)}`);
  }

  private freeLine(first: number, end: number): void {
    const { text } = this;
    let from = first;
    let sentinel = '';
    if (text[first] === '!') {
      const match = this.sentinelAt(FREE_SENTINEL, first);
      sentinel = match?.[1]?.toLowerCase() ?? '';
      if (sentinel === 'acc' && this.open?.sentinel === '') this.stray(first, first + match![0].length, end);
      if (!match || (sentinel && this.open?.sentinel === '')) return this.comment(first, end);
      for (from += match[0].length; from < end && text.charCodeAt(from) <= 32;) from++;
    }
    if (this.open?.sentinel !== sentinel) {
      const label = sentinel || text[from] > '9' ? null : /^(\d+)\s+/.exec(text.slice(from, end));
      this.begin(sentinel, sentinel ? first : from).label = label?.[1] ?? '';
      from += label?.[0].length ?? 0;
    } else {
      this.resume();
      if (text[from] === '&') from++;
      else this.open.append(' ', from - 1);
    }
    if (!this.take(from, end)) this.open = undefined;
  }

  private fixedLine(start: number, first: number, lineEnd: number): void {
    const { text } = this;
    const marked = /[!cCdD*]/.test(text[start]);
    const match = marked ? this.sentinelAt(FIXED_SENTINEL, start) : null;
    if (marked ? !match : text[first] === '!' && first !== start + 5) return this.comment(first, lineEnd);
    const sentinel = match?.[1]?.toLowerCase() ?? '';
    const numbered = lineEnd - start === 80 && /^\w*\d$/.test(text.slice(start + FIXED_WIDTH, lineEnd));
    const end = numbered ? start + FIXED_WIDTH : lineEnd;
    const margin = text.slice(start, Math.min(end, start + 6));
    const tab = margin.indexOf('\t');
    const continues = tab < 0 ? /[^ 0]/.test(margin.slice(5)) : /[1-9]/.test(text[start + tab + 1]);
    let from = Math.min(end, start + (tab < 0 ? 6 : tab + 1 + Number(continues)));
    if (continues && this.open?.sentinel === sentinel) {
      this.resume();
    } else {
      while (from < end && text.charCodeAt(from) <= 32) from++;
      const label = sentinel ? '' : margin.slice(0, tab < 0 ? 5 : tab).replace(/\D/g, '');
      this.begin(sentinel, sentinel || label ? first : from).label = label;
    }
    this.take(from, end);
    if (sentinel && end - start < FIXED_WIDTH) this.open!.text += ' ';
  }

  private stray(start: number, from: number, end: number): void {
    const statement = Object.assign(new FortranStatement('acc', start), { isStray: true });
    statement.append(this.text.slice(from, end), from);
    this.statements.push(statement);
  }

  private begin(sentinel: string, start: number): FortranStatement {
    this.open = new FortranStatement(sentinel, start);
    this.statements.push(this.open);
    this.openQuote = '';
    if (this.pendingComments.length > 0) this.pendingComments = [];
    this.pendingInterruption = false;
    return this.open;
  }

  private resume(): void {
    if (this.pendingComments.length > 0) (this.open!.comments ??= []).push(...this.pendingComments.splice(0));
    this.open!.interrupted ||= this.pendingInterruption;
  }

  /** Adds a line's code to the open statement, starting another at each `;`. Returns whether it ends in `&`. */
  private take(from: number, end: number): boolean {
    const line = this.text.slice(from, end);
    let [pieceFrom, pieceEnd] = [0, line.length];
    SPECIAL.lastIndex = 0;
    while (SPECIAL.test(line)) {
      const at = SPECIAL.lastIndex - 1;
      if (this.openQuote) {
        if (line[at] === this.openQuote) this.openQuote = '';
      } else if (line[at] === '!') {
        pieceEnd = at;
        break;
      } else if (line[at] !== ';') {
        this.openQuote = line[at];
      } else if (!this.open!.sentinel) {
        this.open!.append(line.slice(pieceFrom, at), from + pieceFrom);
        for (pieceFrom = at + 1; line[pieceFrom] === ' ';) pieceFrom++;
        if (pieceFrom < line.length && line[pieceFrom] !== '!') this.begin('', from + pieceFrom);
      }
    }
    const piece = line.slice(pieceFrom, pieceEnd).trimEnd();
    const continued = !this.fixedForm && piece.endsWith('&');
    this.open!.append(continued ? piece.slice(0, -1) : piece, from + pieceFrom);
    if (continued && pieceEnd < line.length) this.pendingComments.push(line.slice(pieceEnd));
    return continued;
  }
}

/** Reads every `#if` branch. Lines behind the `!$` and `!@acc` sentinels count as code. */
export function readFortran(text: string, fixedForm: boolean): FortranSource {
  const { statements, preprocessor } = new Reader(text, fixedForm);
  return { text, fixedForm, statements, preprocessor };
}
