import { NONE, type Tokens } from './tokens';

/** An open bracket. Stacks share their tails, so saving one at an `#if` costs nothing. */
interface Open {
  index: number;
  below: Open | undefined;
  /** The same bracket as other `#if` branches opened it. */
  twins?: number[];
}

interface Conditional {
  atEntry: Open | undefined;
  branchEnds: (Open | undefined)[];
  /** Whether the current branch is `#if 0`, whose brackets often do not balance. */
  dead: boolean;
}

/** How many unclosed brackets a closing one may pass over to find its partner. */
const RECOVERY_DEPTH = 4;

/**
 * Appends tokens and pairs their brackets. Each `#if` branch starts from the brackets that were open at the
 * `#if`, so a function whose head is written twice still has one body.
 */
export class BracketMatcher {
  private top: Open | undefined;
  private readonly conditionals: Conditional[] = [];

  constructor(private readonly tokens: Tokens) {}

  push(word: string, start: number): void {
    const index = this.tokens.words.push(word) - 1;
    this.tokens.starts.push(start);
    this.tokens.partners.push(NONE);
    if (word.length !== 1) return;
    if (word === '(' || word === '{' || word === '[') this.top = { index, below: this.top };
    else if (word === ')') this.close(index, '(');
    else if (word === '}') this.close(index, '{');
    else if (word === ']') this.close(index, '[');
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
      (kept.twins ??= []).push(other.index);
      [kept, other] = [kept.below, other.below];
    }
  }

  private close(index: number, opening: string): void {
    const { words, partners } = this.tokens;
    let open = this.top;
    for (let depth = 0; open && words[open.index] !== opening; depth++) {
      if (words[open.index] === '{' || depth === RECOVERY_DEPTH) return;
      open = open.below;
    }
    if (!open) return;
    partners[index] = open.index;
    partners[open.index] = index;
    for (const twin of open.twins ?? []) if (words[twin] === opening) partners[twin] = index;
    this.top = open.below;
  }
}
