import { Char } from './characters';
import { Cell, NONE, Tokens } from './tokens';
import { Vocabulary } from './vocabulary';

/** An open bracket. Stacks share their tails, so saving one at an `#if` costs nothing. */
interface Open {
  index: number;
  word: number;
  below: Open | undefined;
  /** The same bracket as other `#if` branches opened it. */
  twins: Open[] | undefined;
}

interface Conditional {
  atEntry: Open | undefined;
  branchEnds: (Open | undefined)[];
  /** Whether the current branch is `#if 0`, whose brackets often do not balance. */
  dead: boolean;
}

/** How many unclosed brackets a closing one may pass over to find its partner. */
const RECOVERY_DEPTH = 4;
/** In tokens. */
const USUAL_BLOCK = 1 << 18;

/**
 * Appends tokens and pairs their brackets. Each `#if` branch starts from the brackets that were open at the
 * `#if`, so a function whose head is written twice still has one body.
 */
export class TokenWriter {
  length = 0;
  /** Runs share a block, since most are a few tokens long. */
  private cells = new Int32Array(1024 * Cell.count);
  private base = 0;
  private top: Open | undefined = undefined;
  private readonly conditionals: Conditional[] = [];

  constructor(readonly vocabulary: Vocabulary) {}

  /** `word` is a number from the vocabulary. */
  push(word: number, start: number): void {
    if (this.base + this.length * Cell.count === this.cells.length) this.moveToNewBlock();
    const index = this.length++;
    const { cells } = this;
    const place = this.base + index * Cell.count;
    cells[place + Cell.word] = word;
    cells[place + Cell.start] = start;
    cells[place + Cell.partner] = NONE;
    if (word === Char.openParenthesis || word === Char.openBrace || word === Char.openBracket)
      this.top = { index, word, below: this.top, twins: undefined };
    else if (word === Char.closeParenthesis) this.close(index, Char.openParenthesis);
    else if (word === Char.closeBrace) this.close(index, Char.openBrace);
    else if (word === Char.closeBracket) this.close(index, Char.openBracket);
  }

  /** Ends a run, and starts the next. */
  finish(source: string): Tokens {
    const tokens = new Tokens(source, this.vocabulary, this.cells, this.base, this.length);
    this.base += this.length * Cell.count;
    this.length = this.conditionals.length = 0;
    this.top = undefined;
    return tokens;
  }

  followConditional(directive: string, firstWord: string): void {
    if (directive.startsWith('if')) {
      this.conditionals.push({ atEntry: this.top, branchEnds: [], dead: directive === 'if' && firstWord === '0' });
      return;
    }
    const conditional = this.conditionals.at(-1);
    if (!conditional || (directive !== 'endif' && !directive.startsWith('el'))) return;
    if (!conditional.dead) conditional.branchEnds.push(this.top);
    conditional.dead = false;
    this.top = conditional.atEntry;
    if (directive !== 'endif') return;
    this.conditionals.pop();
    if (conditional.branchEnds.length > 0) this.top = conditional.branchEnds[0];
    for (const other of conditional.branchEnds.slice(1)) this.adoptTwins(other);
  }

  private adoptTwins(branchEnd: Open | undefined): void {
    let [kept, other] = [this.top, branchEnd];
    for (let depth = 0; kept && other && kept !== other && depth < RECOVERY_DEPTH; depth++) {
      (kept.twins ??= []).push(other);
      [kept, other] = [kept.below, other.below];
    }
  }

  private close(index: number, opening: number): void {
    const { cells } = this;
    const partners = this.base + Cell.partner;
    let open = this.top;
    for (let depth = 0; open && open.word !== opening; depth++) {
      if (open.word === Char.openBrace || depth === RECOVERY_DEPTH) return;
      open = open.below;
    }
    if (!open) return;
    cells[partners + index * Cell.count] = open.index;
    cells[partners + open.index * Cell.count] = index;
    if (open.twins)
      for (const twin of open.twins) if (twin.word === opening) cells[partners + twin.index * Cell.count] = index;
    this.top = open.below;
  }

  private moveToNewBlock(): void {
    const run = this.cells.subarray(this.base);
    this.cells = new Int32Array(Math.max(4 * run.length, Math.min(4 * this.cells.length, USUAL_BLOCK * Cell.count)));
    this.cells.set(run);
    this.base = 0;
  }
}

/** Where the tokens of related texts are kept. They have one vocabulary, so their words' numbers can be compared. */
export class TokenStore {
  readonly vocabulary = new Vocabulary();
  readonly code = new TokenWriter(this.vocabulary);
  readonly directives = new TokenWriter(this.vocabulary);
}

/** A vocabulary keeps its texts alive, so the shared one is dropped after this many characters. */
const SHARED_CHARACTERS = 16_000_000;
let shared: { store: TokenStore; characters: number } | undefined;

/** For a text that needs no store of its own. One for each would cost more than lexing a short text does. */
export function sharedStoreFor(text: string): TokenStore {
  if (!shared || shared.characters > SHARED_CHARACTERS) shared = { store: new TokenStore(), characters: 0 };
  shared.characters += text.length;
  return shared.store;
}
