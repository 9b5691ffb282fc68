import { addTo } from '../../lists';
import { parseCall, referencesIn, splitWords, type Assignment } from './make-syntax';
import type { Word } from './words';

/** Stands for what only running Make would tell. */
export const UNKNOWN = '\0';
export const MOST_VALUES = 5000;
/** Long lists that are used very often take quadratic time, so after this many words only their openings count. */
const WORD_BUDGET = 500_000;
const OPENING_WORDS = 100;
export const DEEPEST_REFERENCE = 40;

const BUILT_IN: Record<string, string> = {
  CC: 'cc',
  CXX: 'g++',
  FC: 'f77',
  MAKE: 'make',
  RM: 'rm',
  CURDIR: '.',
  PWD: '.',
};

export type Bindings = ReadonlyMap<string, string[]>;

/** Each of `heads` followed by each of `tails`. */
export function joinEach(heads: string[], tails: string[], most = MOST_VALUES): string[] {
  if (tails.length === 0) return heads;
  return heads.slice(0, Math.ceil(most / tails.length)).flatMap((head) => tails.map((tail) => head + tail));
}

/** What `%` stands for when `pattern` matches `word`. */
export function stemOf(pattern: string, word: string): string | undefined {
  const percent = pattern.indexOf('%');
  if (percent < 0) return pattern === word ? '' : undefined;
  const after = pattern.slice(percent + 1);
  const matches =
    word.length >= pattern.length - 1 && word.startsWith(pattern.slice(0, percent)) && word.endsWith(after);
  return matches ? word.slice(percent, word.length - after.length) : undefined;
}

function substitute(pattern: string, replacement: string, words: string[]): string[] {
  return words.map((word) => {
    const stem = stemOf(pattern, word);
    return stem === undefined ? word : replacement.replace('%', () => stem);
  });
}

/**
 * Make's variables, without running Make. Conditionals are not decided: a variable has every word that any of its
 * assignments gives it, which is what a port must be right for.
 */
export class MakeVariables {
  private readonly assignments = new Map<string, Assignment[]>();
  private readonly values = new Map<string, string[]>();
  private depth = 0;
  private spent = 0;

  constructor(private readonly wildcard: (pattern: string) => string[]) {}

  add(assignment: Assignment): void {
    addTo(this.assignments, assignment.name, assignment);
    this.values.clear();
  }

  assignmentsOf(name: string): readonly Assignment[] {
    return this.assignments.get(name) ?? [];
  }

  valueOf(name: string, bound?: Bindings): string[] {
    let words = bound?.get(name) ?? this.values.get(name);
    if (words) return words;
    // A variable that refers to itself adds nothing by that.
    this.values.set(name, []);
    const assignments = this.assignmentsOf(name);
    words = [];
    for (const word of assignments.flatMap(({ value }) => value)) {
      if (words.length < MOST_VALUES) words.push(...this.expandWord(word.text));
    }
    if (assignments.length === 0 && Object.hasOwn(BUILT_IN, name)) words.push(BUILT_IN[name]);
    this.values.set(name, words);
    return words;
  }

  expand(text: string, bound?: Bindings): string[] {
    return this.expandWords(splitWords(text, { start: 0, end: text.length }), bound);
  }

  expandWords(words: readonly Word[], bound?: Bindings): string[] {
    return words.flatMap(({ text }) => this.expandWord(text, bound));
  }

  expandWord(word: string, bound?: Bindings): string[] {
    if (!word.includes('$')) return [word];
    if (this.depth >= DEEPEST_REFERENCE) return [UNKNOWN];
    this.depth++;
    let results = [''];
    let reached = 0;
    for (const { start, end } of referencesIn(word, { start: 0, end: word.length })) {
      const heads = joinEach(results, [word.slice(reached, start)]);
      const values = this.lookUp(word.slice(start, end), bound);
      results =
        this.spent < WORD_BUDGET
          ? joinEach(heads, values)
          : joinEach(heads, values.slice(0, OPENING_WORDS), OPENING_WORDS);
      this.spent += results.length;
      reached = end;
    }
    this.depth--;
    return joinEach(results, [word.slice(reached)]).filter((result) => result !== '');
  }

  /** The variables that the texts refer to, directly or through the part of others that `follow` picks. */
  reachedFrom(texts: Iterable<string>, follow = (value: Word[]): Word[] => value): Set<string> {
    const names = new Set<string>();
    const visit = (text: string): void => {
      for (const [, name] of text.matchAll(/\$[({](?:call\s+)?([\w.-]+)/g)) names.add(name);
    };
    for (const text of texts) visit(text);
    for (const name of names)
      for (const { value } of this.assignmentsOf(name)) for (const word of follow(value)) visit(word.text);
    return names;
  }

  private lookUp(reference: string, bound?: Bindings): string[] {
    if (reference.length <= 2) return reference === '$$' ? [UNKNOWN] : this.valueOf(reference.slice(1), bound);
    const call = parseCall(reference, { start: 0, end: reference.length });
    if (call) {
      const parts = call.arguments.map(({ start, end }) => reference.slice(start, end));
      return this.call(call.name, parts, bound);
    }
    const [, name, from, to] = /^([^:]*)(?::([^=]*)=(.*))?/s.exec(reference.slice(2, -1))!;
    const words = this.expandWord(name, bound).flatMap((one) => this.valueOf(one, bound));
    if (from === undefined) return words;
    const prefix = from.includes('%') ? '' : '%';
    return substitute(prefix + from, prefix + (this.expandWord(to, bound)[0] ?? ''), words);
  }

  private call(name: string, parts: string[], bound?: Bindings): string[] {
    const part = (index: number): string[] => this.expand(parts[index] ?? '', bound);
    const single = (index: number): string => part(index)[0] ?? '';
    switch (name) {
      case 'patsubst':
        return substitute(single(0), single(1), part(2));
      case 'subst': {
        const [from, to] = [single(0), single(1)];
        return part(2).map((word) => (from ? word.split(from).join(to) : word));
      }
      case 'addprefix':
        return parts[0].endsWith(' ') ? [...part(0), ...part(1)] : joinEach(part(0), part(1));
      case 'addsuffix':
        return joinEach(part(1), part(0));
      case 'filter':
      case 'filter-out': {
        const patterns = part(0);
        const matches = (word: string): boolean => patterns.some((pattern) => stemOf(pattern, word) !== undefined);
        return part(1).filter((word) => matches(word) === (name === 'filter'));
      }
      case 'wildcard':
        return part(0).flatMap(this.wildcard);
      case 'dir':
        return part(0).map((word) => word.slice(0, word.lastIndexOf('/') + 1) || './');
      case 'notdir':
        return part(0).map((word) => word.slice(word.lastIndexOf('/') + 1));
      case 'basename':
        return part(0).map((word) => word.replace(/\.[^./]*$/, ''));
      case 'foreach':
        return this.expand(parts[2] ?? '', new Map(bound).set(parts[0].trim(), part(1)));
      case 'if':
        return [...part(1), ...part(2)];
      case 'shell':
        return shellOutput(part(0));
      default:
        if (/^(?:error|warning|info|eval)$/.test(name)) return [];
        return /^(?:strip|sort|abspath|realpath|firstword|lastword)$/.test(name) ? part(0) : [UNKNOWN];
    }
  }
}

function shellOutput([program, ...rest]: string[]): string[] {
  if (program === 'pwd') return ['.'];
  const operand = rest.find((word) => !word.startsWith('-'));
  return [(program === 'which' || program === 'command') && operand ? operand : UNKNOWN];
}
