import { textStart } from './lines';

export interface PythonToken {
  /** `end` closes a logical line, or a statement that `;` ends. */
  kind: 'name' | 'string' | 'other' | 'end';
  text: string;
  start: number;
  end: number;
  /** The index of the innermost open bracket, or -1. */
  parent: number;
  /** For a bracket, the index of its partner. One that is never closed ends with the code. */
  partner?: number;
}

/** A file's code, or one replacement field of an f-string. */
export interface PythonCode {
  tokens: PythonToken[];
  /** For a field, the quote of its string, which Python before 3.12 does not allow inside. */
  quote?: string;
}

const TOKEN =
  /[ \t\f\r]+|\\\r?\n|#[^\n]*|([\n;])|[rRbBuUfF]{0,2}("""|'''|"|')|([A-Za-z_\x80-\xff][\w\x80-\xff]*)|\d[\w.]*|[=!<>:+\-*/|&%@^]=|->|[^]/y;

function stringEnd(text: string, from: number, to: number, quote: string): number {
  for (let at = from; at < to; at++) {
    if (text[at] === '\\') at += text.startsWith('\r\n', at + 1) ? 2 : 1;
    else if (text.startsWith(quote, at)) return at + quote.length;
    else if (text[at] === '\n' && quote.length === 1) return at;
  }
  return to;
}

function lex(text: string, from: number, to: number): PythonToken[] {
  const tokens: PythonToken[] = [];
  const open: number[] = [];
  for (let start = from, end; start < to; start = end) {
    TOKEN.lastIndex = start;
    const [match, ending, quote, name] = TOKEN.exec(text)!;
    end = quote ? stringEnd(text, start + match.length, to, quote) : start + match.length;
    const isIdle = ending
      ? open.length > 0 || (tokens.at(-1)?.kind ?? 'end') === 'end'
      : /^[\s\\#]/.test(match) && !name;
    if (isIdle) continue;
    const partner = ')]}'.includes(match) ? open.pop() : undefined;
    if (partner !== undefined) tokens[partner].partner = tokens.length;
    const kind = ending ? 'end' : quote ? 'string' : name ? 'name' : 'other';
    tokens.push({ kind, text: text.slice(start, end), start, end, parent: open.at(-1) ?? -1, partner });
    if ('([{'.includes(match)) open.push(tokens.length - 1);
  }
  for (const index of open) tokens[index].partner = tokens.length;
  tokens.push({ kind: 'end', text: '', start: to, end: to, parent: -1 });
  return tokens;
}

/** The file's code first, then the fields of its f-strings. */
export function lexPython(text: string): PythonCode[] {
  const tokens = lex(text, textStart(text), text.length);
  const fields = tokens
    .filter((token) => token.kind === 'string' && /^r?f/i.test(token.text))
    .flatMap(({ text: literal, start }) =>
      Array.from(literal.matchAll(/\{\{|\{([^{}]+)/g))
        .filter((field) => field[1])
        .map(({ index, 0: field }) => ({
          tokens: lex(text, start + index + 1, start + index + field.length),
          quote: literal.at(-1),
        })),
    );
  return [{ tokens }, ...fields];
}

/** What stands between a string's quotes, as written. */
export function contentOf({ text }: PythonToken): string {
  const { 0: opening, 1: quote } = /^\w*("""|'''|"|')/.exec(text)!;
  return text.slice(opening.length, -quote.length);
}

/** The dotted name that starts at a token, such as `torch.cuda.synchronize`. */
export function dottedAt(tokens: PythonToken[], first: number): { words: string[]; last: number } {
  const words = [tokens[first].text];
  let last = first;
  while (tokens[last + 1]?.text === '.' && tokens[last + 2].kind === 'name') words.push(tokens[(last += 2)].text);
  return { words, last };
}

/** The first token, from `at` on and outside brackets, that ends the enclosing statement or bracket or is one of `stops`. */
export function nextStop(tokens: PythonToken[], at: number, stops: string[], limit = Infinity): number {
  while (
    at < limit &&
    tokens[at].kind !== 'end' &&
    !stops.includes(tokens[at].text) &&
    !((tokens[at].partner ?? at) < at)
  )
    at = Math.min((tokens[at].partner ?? at) + 1, tokens.length - 1);
  return at;
}

export interface Argument {
  keyword?: string;
  /** The value's first token, and the token after its last. */
  from: number;
  to: number;
}

export function argumentsOf(tokens: PythonToken[], open: number): Argument[] {
  const found: Argument[] = [];
  for (let at = open + 1; at < tokens[open].partner!; at = found.at(-1)!.to + 1) {
    const keyword = tokens[at + 1]?.text === '=' ? tokens[at].text : undefined;
    found.push({ keyword, from: keyword ? at + 2 : at, to: nextStop(tokens, at, [',']) });
  }
  return found.filter(({ from, to }) => from < to);
}

/** A logical line. */
export interface Statement {
  /** Its first token, and its `end`. */
  from: number;
  to: number;
  indent: number;
  parent?: Statement;
  /** Where the block that it opens ends, or else where it does itself. */
  blockEnd: number;
}

export function statementsOf(text: string, tokens: PythonToken[]): Statement[] {
  const statements: Statement[] = [];
  let parent: Statement | undefined;
  for (let from = 0, to = 0; to < tokens.length; from = ++to) {
    while (tokens[to].kind !== 'end') to++;
    if (from === to) continue;
    const { start } = tokens[from];
    const followsSemicolon = tokens[from - 1]?.text === ';' && !text.slice(tokens[from - 1].end, start).includes('\n');
    const indent = followsSemicolon
      ? parent!.indent
      : start - Math.max(text.lastIndexOf('\n', start) + 1, textStart(text));
    for (; parent && parent.indent >= indent; parent = parent.parent) parent.blockEnd = tokens[from - 1].start;
    statements.push((parent = { from, to, indent, parent, blockEnd: text.length }));
  }
  return statements;
}
