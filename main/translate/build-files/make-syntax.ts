import { textStart } from '../syntax/lines';
import type { Range, Word } from './words';

export interface Assignment extends Range {
  kind: 'assignment';
  name: string;
  operator: Word;
  value: Word[];
}

export interface Rule extends Range {
  kind: 'rule';
  targets: Word[];
  /** The target pattern of a static pattern rule. */
  pattern?: Word;
  prerequisites: Word[];
}

/** One line of a recipe, or of a `define`, which has no rule. */
export interface Recipe extends Range {
  kind: 'recipe';
  rule?: Rule;
  words: Word[];
}

/** `include`, `vpath`, a conditional, or a bare function call. */
export interface Directive extends Range {
  kind: 'directive';
  words: Word[];
}

export type Statement = Assignment | Rule | Recipe | Directive;

const CLOSERS: Record<string, string> = { '(': ')', '{': '}' };
const SHELL_SEPARATOR = /&&|\|\||[;|]/y;
const DIRECTIVE = /^(?:[-s]?include|vpath|ifn?eq|ifn?def|else|endif|undefine|unexport)(?![^\s(])(?![ \t]*[:+?]*=)/;
const MODIFIERS = /^(?:\s*(?:export|override|private)(?=\s+[^\s:+?=]))*\s*/;

/** The offset after the `$(...)`, `${...}` or `$x` at `at`. */
function referenceEnd(text: string, at: number, end: number): number {
  const open = text[at + 1];
  if (!Object.hasOwn(CLOSERS, open)) return Math.min(at + 2, end);
  for (let depth = 0, index = at + 1; index < end; index++) {
    if (text[index] === open) depth++;
    else if (text[index] === CLOSERS[open] && --depth === 0) return index + 1;
  }
  return end;
}

/** The first of `characters` in a range that is outside references, or the range's end. */
function findOutsideReferences(text: string, characters: string, { start, end }: Range): number {
  let at = start;
  while (at < end && !characters.includes(text[at])) {
    if (text[at] === '$') at = referenceEnd(text, at, end);
    else at += text[at] === '\\' && text[at + 1] === '#' ? 2 : 1;
  }
  return Math.min(at, end);
}

function isBlank(text: string, at: number): boolean {
  return text[at] <= ' ' || (text[at] === '\\' && (text[at + 1] === '\n' || text[at + 1] === '\r'));
}

/** Splits at blanks outside references and quotes. The shell's `;`, `|`, `&&` and `||` are words of their own. */
export function splitWords(text: string, { start, end }: Range): Word[] {
  const words: Word[] = [];
  const line = text.slice(start, end);
  const separatorLength = (at: number): number => {
    SHELL_SEPARATOR.lastIndex = at;
    return SHELL_SEPARATOR.exec(line)?.[0].length ?? 0;
  };
  for (let at = 0; at < line.length;) {
    if (isBlank(line, at)) {
      at++;
      continue;
    }
    const from = at;
    at += separatorLength(at);
    if (at === from) {
      while (at < line.length && !isBlank(line, at) && !separatorLength(at)) {
        if (line[at] === '$') at = referenceEnd(line, at, line.length);
        else if (line[at] === '"' || line[at] === "'") at = Math.max(at, line.indexOf(line[at], at + 1)) + 1;
        else at = Math.min(line.length, at + (line[at] === '\\' ? 2 : 1));
      }
    }
    words.push({ text: line.slice(from, at), start: start + from, end: start + at });
  }
  return words;
}

function* logicalLines(text: string): Generator<Range> {
  const lineEnd = /(?<!\\\r?)\r?\n/g;
  for (let start = textStart(text); start < text.length;) {
    lineEnd.lastIndex = start;
    const found = lineEnd.exec(text);
    yield { start, end: found?.index ?? text.length };
    start = found ? lineEnd.lastIndex : text.length;
  }
}

function parseAssignment(text: string, { start, end }: Range): Assignment | undefined {
  const equals = findOutsideReferences(text, '=', { start, end });
  if (equals === end) return undefined;
  let operatorStart = equals;
  while (operatorStart > start && ':+?!'.includes(text[operatorStart - 1])) operatorStart--;
  if (findOutsideReferences(text, ':;', { start, end: operatorStart }) < operatorStart) return undefined;
  const name = text.slice(start, operatorStart).replace(MODIFIERS, '').trim();
  const operator = { text: text.slice(operatorStart, equals + 1), start: operatorStart, end: equals + 1 };
  return { kind: 'assignment', start, end, name, operator, value: splitWords(text, { start: equals + 1, end }) };
}

function parseRecipe(text: string, { start, end }: Range, rule?: Rule): Recipe {
  while (start < end && '\t @+-'.includes(text[start])) start++;
  const words = splitWords(text, { start, end });
  const comment = words.findIndex((word) => word.text.startsWith('#'));
  if (comment >= 0) end = words.splice(comment)[0].start;
  return { kind: 'recipe', start, end, rule, words };
}

/** Reads every branch of every conditional. Comments belong to no statement. */
export function parseMakefile(text: string): Statement[] {
  const statements: Statement[] = [];
  let rule: Rule | undefined;
  let inDefine = false;
  for (const line of logicalLines(text)) {
    const range = { start: line.start, end: findOutsideReferences(text, '#', line) };
    const code = text.slice(range.start, range.end).trim();
    if (inDefine) {
      inDefine = code !== 'endef';
      const assignment = parseAssignment(text, range);
      if (inDefine) statements.push(assignment && !/\s/.test(assignment.name) ? assignment : parseRecipe(text, line));
    } else if (rule && text[line.start] === '\t') {
      statements.push(parseRecipe(text, line, rule));
    } else if (/^define\s+[^\s:+?=]/.test(code.replace(MODIFIERS, ''))) {
      inDefine = true;
    } else if (DIRECTIVE.test(code)) {
      statements.push({ kind: 'directive', ...range, words: splitWords(text, range) });
    } else if (code !== '') {
      const found = parseDeclaration(text, range, line.end);
      rule = found[0].kind === 'rule' ? found[0] : undefined;
      statements.push(...found);
    }
  }
  return statements;
}

function parseDeclaration(text: string, range: Range, lineEnd: number): Statement[] {
  const assignment = parseAssignment(text, range);
  if (assignment) return [assignment];
  const colon = findOutsideReferences(text, ':', range);
  if (colon === range.end) return [{ kind: 'directive', ...range, words: splitWords(text, range) }];

  const rest = { start: colon + (text[colon + 1] === ':' ? 2 : 1), end: range.end };
  const forTarget = parseAssignment(text, rest);
  if (forTarget) return [{ ...forTarget, start: range.start }];
  rest.end = findOutsideReferences(text, ';', rest);
  // In a static pattern rule, the prerequisites follow a second colon.
  const secondColon = findOutsideReferences(text, ':', rest);
  const [pattern] = secondColon < rest.end ? splitWords(text, { start: rest.start, end: secondColon }) : [];
  if (pattern) rest.start = secondColon + 1;
  const rule: Rule = {
    kind: 'rule',
    start: range.start,
    end: rest.end,
    targets: splitWords(text, { start: range.start, end: colon }),
    pattern,
    prerequisites: splitWords(text, rest).filter((word) => word.text !== '|'),
  };
  return rest.end < range.end ? [rule, parseRecipe(text, { start: rest.end + 1, end: lineEnd }, rule)] : [rule];
}

export function wordsOf(statement: Statement): Word[] {
  if (statement.kind === 'assignment') return statement.value;
  return statement.kind === 'rule' ? [...statement.targets, ...statement.prerequisites] : statement.words;
}

export interface Call {
  name: string;
  arguments: Range[];
}

const ARGUMENT_COUNTS = new Map(
  Object.entries({
    1: 'strip sort wildcard dir notdir suffix basename abspath realpath firstword lastword words shell eval error warning info',
    2: 'filter filter-out findstring addprefix addsuffix join word',
    3: 'subst patsubst foreach if wordlist',
    99: 'call or and',
  }).flatMap(([count, names]) => names.split(' ').map((name) => [name, Number(count)] as const)),
);

/** The function call that the reference in `range` is, if it is one. */
export function parseCall(text: string, range: Range): Call | undefined {
  const name = /^\$[({]([a-z-]+)\s/.exec(text.slice(range.start, Math.min(range.end, range.start + 16)))?.[1];
  const count = name && ARGUMENT_COUNTS.get(name);
  if (!count) return undefined;
  const parts: Range[] = [];
  const end = range.end - 1;
  for (let start = range.start + 3 + name.length; start <= end; start = parts.at(-1)!.end + 1) {
    parts.push({ start, end: parts.length + 1 < count ? findOutsideReferences(text, ',', { start, end }) : end });
  }
  return parts.length > 0 ? { name, arguments: parts } : undefined;
}

/** The outermost references in a range. */
export function* referencesIn(text: string, { start, end }: Range): Generator<Range> {
  for (let at = start; at < end; at++) {
    if (text[at] !== '$') continue;
    const reference = { start: at, end: referenceEnd(text, at, end) };
    yield reference;
    at = reference.end - 1;
  }
}
