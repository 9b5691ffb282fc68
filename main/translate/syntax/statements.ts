import { NONE, type Span, type Tokens } from './tokens';

export type StatementKind = 'block' | 'if' | 'for' | 'while' | 'do' | 'switch' | 'simple';

/** A C-family statement as a span of tokens. Expressions and declarations are `simple` and stay unparsed. */
export interface Statement extends Span {
  kind: StatementKind;
  /** What the parentheses of a branch or loop hold; empty for the other kinds. */
  head: Span;
  /** A block's statements, a loop's body, or the one or two sides of an `if`. */
  children: Statement[];
}

/** Statements nested deeper than this are left unparsed, so that no input overflows the stack. */
const DEEPEST_NESTING = 500;
const STARTS_STATEMENT = new Set(['if', 'for', 'while', 'do', 'switch', 'else', 'return']);

/** The statement that starts at `from` and ends by `limit`. It always holds at least one token. */
export function parseStatement(tokens: Tokens, from: number, limit: number, depth = 0): Statement {
  const word = tokens.at(from);
  const empty = { from, to: from };
  const child = (at: number): Statement[] => (at < limit ? [parseStatement(tokens, at, limit, depth + 1)] : []);
  if (depth < DEEPEST_NESTING) {
    if (word === '{' && tokens.partner(from) !== NONE) {
      const children = parseStatements(tokens, tokens.inside(from), depth + 1);
      return { kind: 'block', from, to: tokens.skip(from), head: empty, children };
    }
    const open = tokens.at(from + 1) === 'constexpr' ? from + 2 : from + 1;
    if ((word === 'if' || word === 'for' || word === 'while' || word === 'switch') && tokens.at(open) === '(') {
      const children = child(tokens.skip(open));
      if (word === 'if' && children[0] && tokens.at(children[0].to) === 'else') {
        children.push(...child(children[0].to + 1));
      }
      return { kind: word, from, to: children.at(-1)?.to ?? tokens.skip(open), head: tokens.inside(open), children };
    }
    if (word === 'do') {
      const children = child(from + 1);
      const after = children[0]?.to ?? from + 1;
      if (tokens.at(after) !== 'while') return { kind: 'do', from, to: after, head: empty, children };
      const end = tokens.skip(after + 1);
      return { kind: 'do', from, to: tokens.at(end) === ';' ? end + 1 : end, head: tokens.inside(after + 1), children };
    }
  }
  return { kind: 'simple', from, to: simpleStatementEnd(tokens, from, limit), head: empty, children: [] };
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
