// The `#if` groups of a file, by the question that they ask of a build.
import { addTo } from '../../lists';
import { lexC } from './c-lexer';
import type { PreprocessorLine } from './conditionals';
import { conditionOf, type MacroValues } from './conditions';
import { lineEndAfter, lineStart } from './lines';

/** Whole lines of text. */
export interface Lines {
  start: number;
  end: number;
}

/** From an `#if` to its `#endif`. */
export interface Group extends Lines {
  /** The `#if` and each `#elif`. */
  tests: PreprocessorLine[];
  /** The text of each branch. The last is the `#else`, or undefined. */
  branches: (Lines | undefined)[];
  /** Whether it asks the opposite, as `#ifndef` does. */
  isNegated: boolean;
}

/** Groups that every build answers alike. Answer 0 is that the first test holds, or that the macro is defined. */
export type Question = readonly Group[];

const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g;
const TEST_OF_NAME = /^#(?:if(n?)def(\w+)|if(!?)defined\(?(\w+)\)?)$/;

function groupOf(lines: PreprocessorLine[], text: string): [subject: string, group: Group] {
  const tests = lines.filter(({ name }) => name !== 'else' && name !== 'endif');
  const conditions = tests.map(({ start, end }) => text.slice(start, end).replace(COMMENT, '').replace(/\s+/g, ''));
  const ofName = tests.length === 1 ? TEST_OF_NAME.exec(conditions[0]) : null;
  const branches = Array.from({ length: tests.length + 1 }, (_, at) =>
    at + 1 < lines.length
      ? { start: lineEndAfter(text, lines[at].end), end: lineStart(text, lines[at + 1].start) }
      : undefined,
  );
  const [start, end] = [lineStart(text, lines[0].start), lineEndAfter(text, lines.at(-1)!.end)];
  const isNegated = !!(ofName?.[1] || ofName?.[3]);
  return [ofName?.[2] ?? ofName?.[4] ?? conditions.join(''), { start, end, tests, branches, isNegated }];
}

/** The question that an `#if` line asks; undefined if its group is malformed. */
export function questionOf(
  test: PreprocessorLine,
  preprocessor: readonly PreprocessorLine[],
  text: string,
): Question | undefined {
  const bySubject = new Map<string, Group[]>();
  const open: PreprocessorLine[][] = [];
  let asked: [string, Group] | undefined;
  for (const line of preprocessor) {
    if (line.name.startsWith('if')) open.push([]);
    if (/^(?:if|el|endif)/.test(line.name)) open.at(-1)?.push(line);
    if (line.name !== 'endif' || open.length === 0) continue;
    const lines = open.pop()!;
    if (lines.slice(0, -2).some(({ name }) => name === 'else')) continue;
    const found = groupOf(lines, text);
    addTo(bySubject, ...found);
    if (found[1].tests[0] === test) asked = found;
  }
  if (!asked) return undefined;
  const [subject, own] = asked;
  const isApart = (one: Lines, other: Lines | undefined): boolean =>
    !other || one.end <= other.start || other.end <= one.start;
  const groups: Group[] = [];
  for (const group of bySubject.get(subject)!)
    if (group === own || (isApart(group, own) && isApart(group, groups.at(-1)))) groups.push(group);
  return groups;
}

/** The position of the branch that an answer takes. It is its own inverse. */
export const branchFor = ({ isNegated }: Group, answer: number): number => (isNegated ? 1 - answer : answer);

/** The answers that a build can give, if it has these macros. */
export function answersTo([group]: Question, text: string, macros: MacroValues): number[] {
  const values = group.tests.map(({ start, end }) => conditionOf(lexC(text.slice(start, end)).directives[0], macros));
  const open = [...group.branches.keys()].filter((at) => values[at] !== 0 && !values.slice(0, at).some(Boolean));
  return open.map((at) => branchFor(group, at));
}

/** The text as a build that gives this answer sees it. What is left out becomes spaces, so that nothing moves. */
export function answered(text: string, groups: Question, answer: number): string {
  const blank = (start: number, end: number): string => text.slice(start, end).replace(/[^\r\n]/g, ' ');
  let [result, reached] = ['', 0];
  for (const group of groups) {
    const { start, end } = group.branches[branchFor(group, answer)] ?? { start: group.end, end: group.end };
    result += text.slice(reached, group.start) + blank(group.start, start) + text.slice(start, end);
    result += blank(end, (reached = group.end));
  }
  return result + text.slice(reached);
}
