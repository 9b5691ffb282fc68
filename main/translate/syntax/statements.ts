import { NONE, type Span, type Tokens } from './tokens';

export type StatementKind = 'block' | 'if' | 'for' | 'while' | 'do' | 'switch' | 'simple';

/** A C-family statement as a span of tokens. Expressions and declarations are `simple` and stay unparsed. */
export interface Statement extends Span {
  kind: StatementKind;
  /** What the parentheses of a branch or loop hold, or the macro call that is a loop's head; empty for the other kinds. */
  head: Span;
  /** A block's statements, a loop's body, or the one or two sides of an `if`. */
  readonly children: readonly Statement[];
}

/** Most blocks are never looked into, so one is parsed on first use. */
class Block implements Statement {
  readonly kind = 'block';
  readonly to: number;
  readonly head = NO_HEAD;
  private parsed: Statement[] | undefined = undefined;

  constructor(
    private readonly tokens: Tokens,
    readonly from: number,
    private readonly depth: number,
  ) {
    this.to = tokens.skip(from);
  }

  get children(): readonly Statement[] {
    return (this.parsed ??= parseStatements(this.tokens, this.tokens.inside(this.from), this.depth + 1));
  }
}

const NO_HEAD: Span = { from: 0, to: 0 };
const NO_CHILDREN: readonly Statement[] = [];
/** Statements nested deeper than this are left unparsed, so that no input overflows the stack. */
const DEEPEST_NESTING = 500;
const STARTS_STATEMENT = new Set(['if', 'for', 'while', 'do', 'switch', 'else', 'return']);

/** The statement that starts at `from` and ends by `limit`. It always holds at least one token. */
export function parseStatement(tokens: Tokens, from: number, limit: number, depth = 0): Statement {
  const word = tokens.at(from);
  const mayNest = depth < DEEPEST_NESTING;
  if (mayNest && word === '{' && tokens.partner(from) !== NONE) return new Block(tokens, from, depth);
  if (mayNest && word === 'do') {
    const children: Statement[] = [];
    let to = addChild(children, tokens, from + 1, limit, depth);
    if (tokens.at(to) !== 'while') return { kind: word, from, to, head: NO_HEAD, children };
    const head = tokens.inside(to + 1);
    to = tokens.skip(to + 1);
    return { kind: word, from, to: tokens.at(to) === ';' ? to + 1 : to, head, children };
  }
  if (mayNest && hasHead(word)) {
    const open = tokens.at(from + 1) === 'constexpr' ? from + 2 : from + 1;
    if (tokens.at(open) === '(') {
      const children: Statement[] = [];
      let to = addChild(children, tokens, tokens.skip(open), limit, depth);
      if (word === 'if' && to + 1 < limit && tokens.at(to) === 'else')
        to = addChild(children, tokens, to + 1, limit, depth);
      return { kind: word, from, to, head: tokens.inside(open), children };
    }
  }
  if (mayNest && tokens.loopMacros?.has(word)) {
    const children: Statement[] = [];
    const head = { from, to: tokens.at(from + 1) === '(' ? tokens.skip(from + 1) : from + 1 };
    return { kind: 'for', from, to: addChild(children, tokens, head.to, limit, depth), head, children };
  }
  return { kind: 'simple', from, to: simpleStatementEnd(tokens, from, limit), head: NO_HEAD, children: NO_CHILDREN };
}

function hasHead(word: string): word is 'if' | 'for' | 'while' | 'switch' {
  return word === 'if' || word === 'for' || word === 'while' || word === 'switch';
}

/** Returns where the child ends. */
function addChild(children: Statement[], tokens: Tokens, from: number, limit: number, depth: number): number {
  if (from >= limit) return from;
  const child = parseStatement(tokens, from, limit, depth + 1);
  children.push(child);
  return child.to;
}

export function parseStatements(tokens: Tokens, { from, to }: Span, depth = 0): Statement[] {
  const statements: Statement[] = [];
  for (let at = from; at < to; at = statements[statements.length - 1].to) {
    statements.push(parseStatement(tokens, at, to, depth));
  }
  return statements;
}

/** A label counts as a statement of its own, and so does a macro call that has no semicolon after it. */
function simpleStatementEnd(tokens: Tokens, from: number, limit: number): number {
  if (tokens.statementMacros?.has(tokens.at(from))) {
    const end = tokens.at(from + 1) === '(' ? tokens.skip(from + 1) : from + 1;
    if (end < limit && tokens.isName(end)) return end;
  }
  const isLabel = tokens.at(from) === 'case' || (tokens.isName(from) && tokens.at(from + 1) === ':');
  for (let at = from; at < limit; at = tokens.skip(at)) {
    const word = tokens.at(at);
    if (word === ';' || (isLabel && word === ':')) return at + 1;
    if (at > from && STARTS_STATEMENT.has(word)) return at;
    if (word === '{' && tokens.isName(from) && tokens.at(from + 1) === '(' && tokens.skip(from + 1) === at) return at;
  }
  return Math.max(limit, from + 1);
}
