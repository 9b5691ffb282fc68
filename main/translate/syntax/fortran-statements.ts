import { Char, isDigit, isNameStart } from './characters';
import { Conditionals, type PreprocessorLine } from './conditionals';
import { lexFortran } from './fortran-lexer';
import { textStart } from './lines';
import type { Span, Tokens } from './tokens';

type Lexer = (text: string) => Tokens;

/** A statement or directive with its continuation lines joined and its comments left out. */
export class FortranStatement {
  text = '';
  /** The name or keyword that it starts with, in lower case. */
  word = '';
  label = '';
  /** Where its last piece of code ends. */
  end: number;
  /** The comments on and between its lines. */
  comments: string[] | undefined = undefined;
  /** A preprocessor line stands between its lines. */
  interrupted = false;
  /** A directive between the lines of a continued statement. */
  isStray = false;
  /** It comes from a macro, and has the place of the statement that uses that. */
  isExpanded = false;
  /** The offset of `text` in the file, and for each later piece a pair of its index in `text` and its offset. */
  private offset = -1;
  private pieces: number[] | undefined = undefined;
  private lexed: Tokens | undefined = undefined;

  /** `sentinel` is `acc`, `omp` or the like for a directive, and '' for code. */
  constructor(
    readonly sentinel: string,
    readonly start: number,
    private readonly lex: Lexer,
  ) {
    this.end = start;
  }

  append(piece: string, offset: number): void {
    if (this.offset < 0) this.offset = offset;
    else (this.pieces ??= []).push(this.text.length, offset);
    this.text += piece;
    const length = trimmedEnd(piece, 0, piece.length);
    if (length > 0) this.end = offset + length;
  }

  /** Where some of its tokens stand in the file. */
  placeOf({ from, to }: Span): { start: number; end: number } {
    return { start: this.offsetOf(this.tokens.start(from)), end: this.offsetOf(this.tokens.end(to - 1) - 1) + 1 };
  }

  private offsetOf(index: number): number {
    const { pieces = [] } = this;
    let at = pieces.length - 2;
    while (at >= 0 && pieces[at] > index) at -= 2;
    return at < 0 ? this.offset + index : pieces[at + 1] + index - pieces[at];
  }

  /** Words are in lower case, and their starts are indices in `text`. */
  get tokens(): Tokens {
    return (this.lexed ??= this.lex(this.text));
  }
}

export interface FortranSource {
  text: string;
  fixedForm: boolean;
  statements: FortranStatement[];
  /** Those of the statements that have a sentinel. */
  directives: FortranStatement[];
  preprocessor: PreprocessorLine[];
  conditionals: Conditionals;
}

export function isFixedForm(path: string, text: string): boolean {
  if (/\.(f\d\d|cuf)$/i.test(path)) return /\.f77$/i.test(path);
  if (/^ {0,4}(module|program|subroutine|function|use|implicit|end|do) /im.test(text)) return false;
  return /\.(f|for|ftn|fpp)$/i.test(path) || /^([c*](\$|\s|-)| {5}[^\s\d!a-z])/im.test(text);
}

/** A pattern for the rest of a free-form statement in raw text, over its continuation lines. */
export const STATEMENT_REST = String.raw`(?:[^&\n]*&[^\n]*\n)*.*`;

const FIXED_WIDTH = 72;
// NVIDIA's compilers take `!$accend` too.
const FREE_SENTINEL = /!(?:\$(acc|omp|cuf)(?!\w)|\$(acc)(?=end\s)|(?:\$|@acc)(?=[\s&]))/iy;
const FIXED_SENTINEL = /[!c*](?:\$(acc|omp|cuf)|\$(?=[ \d]{3})|@acc)/iy;
const [EXCLAMATION, DOLLAR, AMPERSAND, SEMICOLON] = [...'!$&;'].map((character) => character.charCodeAt(0));

function trimmedEnd(text: string, from: number, to: number): number {
  let end = to;
  while (end > from && text.charCodeAt(end - 1) <= Char.space) end--;
  return end;
}

function firstWord(text: string): string {
  let end = 0;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (isNameStart(code) ? code === DOLLAR || code > 127 : end === 0 || !isDigit(code)) break;
  }
  return text.slice(0, end).toLowerCase();
}

class Reader {
  readonly statements: FortranStatement[] = [];
  readonly preprocessor: PreprocessorLine[] = [];
  /** The statement that the next line may continue. */
  private open: FortranStatement | undefined = undefined;
  /** The code of the quote that a string is open with, or 0. */
  private openQuote = 0;
  private pendingComments: string[] = [];
  private pendingInterruption = false;

  constructor(
    private readonly text: string,
    private readonly fixedForm: boolean,
    private readonly lex: Lexer,
  ) {}

  /** Returns where the line ends. */
  readLine(start: number): number {
    const { text } = this;
    let end = this.lineEnd(start);
    let first = start;
    while (first < end && text.charCodeAt(first) <= Char.space) first++;
    if (first === end) return end;
    const isPreprocessor = text.charCodeAt(first) === Char.hash && !(this.fixedForm && first === start + 5);
    while (
      isPreprocessor &&
      end < text.length &&
      text.charCodeAt(trimmedEnd(text, Math.max(first, end - 4), end) - 1) === Char.backslash
    )
      end = this.lineEnd(end + 1);
    const stop = text.charCodeAt(end - 1) === Char.return ? end - 1 : end;
    if (isPreprocessor) {
      this.preprocessor.push({ name: /^#\s*(\w*)/.exec(text.slice(first, end))![1], start: first, end: stop });
      this.pendingInterruption = true;
    } else if (this.fixedForm) this.fixedLine(start, first, stop);
    else this.freeLine(first, stop);
    return end;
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
    if (text.charCodeAt(first) === EXCLAMATION) {
      const match = this.sentinelAt(FREE_SENTINEL, first);
      sentinel = (match?.[1] ?? match?.[2])?.toLowerCase() ?? '';
      if (sentinel === 'acc' && this.open?.sentinel === '') this.stray(first, first + match![0].length, end);
      if (!match || (sentinel && this.open?.sentinel === '')) return this.comment(first, end);
      for (from += match[0].length; from < end && text.charCodeAt(from) <= Char.space;) from++;
    }
    if (this.open?.sentinel !== sentinel) {
      const label = sentinel || !isDigit(text.charCodeAt(from)) ? null : /^(\d+)\s+/.exec(text.slice(from, end));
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
      while (from < end && text.charCodeAt(from) <= Char.space) from++;
      const label = sentinel ? '' : margin.slice(0, tab < 0 ? 5 : tab).replace(/\D/g, '');
      this.begin(sentinel, sentinel || label ? first : from).label = label;
    }
    this.take(from, end);
    if (sentinel && end - start < FIXED_WIDTH) this.open!.text += ' ';
  }

  private stray(start: number, from: number, end: number): void {
    const statement = Object.assign(new FortranStatement('acc', start, this.lex), { isStray: true });
    statement.append(this.text.slice(from, end), from);
    this.statements.push(statement);
  }

  private begin(sentinel: string, start: number): FortranStatement {
    this.open = new FortranStatement(sentinel, start, this.lex);
    this.statements.push(this.open);
    this.openQuote = 0;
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
    const { text } = this;
    let pieceFrom = from;
    let at = from;
    for (; at < end; at++) {
      const code = text.charCodeAt(at);
      if (this.openQuote) {
        if (code === this.openQuote) this.openQuote = 0;
      } else if (code === EXCLAMATION) {
        break;
      } else if (code === Char.quote || code === Char.apostrophe) {
        this.openQuote = code;
      } else if (code === SEMICOLON && !this.open!.sentinel) {
        this.open!.append(text.slice(pieceFrom, at), pieceFrom);
        for (pieceFrom = at + 1; pieceFrom < end && text[pieceFrom] === ' ';) pieceFrom++;
        if (pieceFrom < end && text[pieceFrom] !== '!') this.begin('', pieceFrom);
      }
    }
    const pieceEnd = trimmedEnd(text, pieceFrom, at);
    const continued = !this.fixedForm && pieceEnd > pieceFrom && text.charCodeAt(pieceEnd - 1) === AMPERSAND;
    this.open!.append(text.slice(pieceFrom, continued ? pieceEnd - 1 : pieceEnd), pieceFrom);
    // A directive is replaced whole, with a line that holds only its sentinel or a last `&` that nothing follows.
    if (this.open!.sentinel) this.open!.end = trimmedEnd(text, this.open!.end, pieceEnd);
    if (continued && at < end) this.pendingComments.push(text.slice(at, end));
    return continued;
  }
}

/** Reads every `#if` branch. Lines behind the `!$` and `!@acc` sentinels count as code. */
export function readFortran(text: string, fixedForm: boolean, lex: Lexer = lexFortran): FortranSource {
  const reader = new Reader(text, fixedForm, lex);
  for (let start = textStart(text); start < text.length;) start = reader.readLine(start) + 1;
  const { statements, preprocessor } = reader;
  const directives: FortranStatement[] = [];
  for (let at = 0; at < statements.length; at++) {
    statements[at].word = firstWord(statements[at].text);
    if (statements[at].sentinel) directives.push(statements[at]);
  }
  return { text, fixedForm, statements, directives, preprocessor, conditionals: new Conditionals(preprocessor) };
}
