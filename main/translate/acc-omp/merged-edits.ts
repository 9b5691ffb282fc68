// Puts together the edits that each answer to an `#if` asks for. Where they differ, the port asks the question too.
import { applyEdits } from '../edits';
import { lineEndAfter, lineEndOf, lineStart } from '../syntax/lines';
import { branchFor, type Group, type Lines, type Question } from '../syntax/questions';
import { countBelow } from '../syntax/spans';
import type { Edit } from '../types';

export interface Answer {
  answer: number;
  /** The text as that build sees it. */
  text: string;
  edits: readonly Edit[];
}

/** An edit with the lines that must be written anew if the answers differ there. */
interface Reach extends Lines {
  edit: Edit;
  /** Undefined for an edit that only one answer's build sees anyway. */
  from: Answer | undefined;
}

interface Cluster extends Lines {
  reaches: Reach[];
}

/** The groups that some lines overlap. */
function groupsIn({ start, end }: Lines, groups: readonly Group[]): Group[] {
  const first = countBelow(groups.length, (at) => groups[at].end <= start);
  return groups.slice(
    first,
    countBelow(groups.length, (at) => groups[at].start < end),
  );
}

function reachOf(edit: Edit, from: Answer, groups: Question): Reach {
  const { text, answer } = from;
  const endsLine = text[edit.end - 1] === '\n' && (edit.text === '' || edit.text.endsWith('\n'));
  const lines = { start: lineStart(text, edit.start), end: endsLine ? edit.end : lineEndAfter(text, edit.end) };
  const overlapped = groupsIn(lines, groups);
  const branch = overlapped[0]?.branches[branchFor(overlapped[0], answer)];
  if (branch && branch.start <= lines.start && lines.end <= branch.end) return { ...lines, edit, from: undefined };
  const start = Math.min(lines.start, overlapped[0]?.start ?? Infinity);
  return { start, end: Math.max(lines.end, overlapped.at(-1)?.end ?? 0), edit, from };
}

function clustersOf(reaches: Reach[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const reach of reaches.sort((one, other) => one.start - other.start)) {
    const last = clusters.at(-1);
    if (last && (reach.start < last.end || reach.start === last.start)) {
      last.end = Math.max(last.end, reach.end);
      last.reaches.push(reach);
    } else clusters.push({ start: reach.start, end: reach.end, reaches: [reach] });
  }
  return clusters;
}

/** A cluster's lines in one answer's port, without those that are blank. */
function linesIn({ start, end }: Lines, edits: readonly Edit[], { text }: Answer): string[] {
  const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  const lines = applyEdits(text.slice(start, end), moved).split(/\r?\n/);
  return lines.filter((line) => line.trim() !== '');
}

function underTests(group: Group, tests: readonly string[], sideOf: (answer: number) => string[]): string[] {
  const lines = group.branches.flatMap((_, at) => {
    const side = sideOf(branchFor(group, at));
    return at < tests.length || side.length > 0 ? [tests[at] ?? '#else', ...side] : [];
  });
  return [...lines, '#endif'];
}

/** `unseen` are the edits of lines that no answer sees, such as the `#if` lines themselves. */
export function mergedEdits(text: string, groups: Question, answers: readonly Answer[], unseen: Edit[]): Edit[] {
  const lineEnd = lineEndOf(text);
  const reaches = answers.flatMap((answer) => answer.edits.map((edit) => reachOf(edit, answer, groups)));
  for (const edit of unseen) reaches.push({ start: edit.start, end: edit.end, edit, from: undefined });
  return clustersOf(reaches).flatMap((cluster): Edit[] => {
    const { start, end } = cluster;
    const all = new Set(cluster.reaches.map(({ edit }) => edit));
    if (cluster.reaches.every(({ from }) => !from)) return [...all];
    const own = answers.map(({ edits }) => edits.filter((edit) => all.has(edit)));
    const sides = answers.map((answer, at) => linesIn(cluster, own[at], answer));
    const isShared = sides.every((side) => side.join('\n') === sides[0].join('\n'));
    if (isShared && groupsIn(cluster, groups).length === 0) return own[0];
    const group = groups.find((one) => one.end > start) ?? groups.at(-1)!;
    const tests = group.tests.map(
      (test) => unseen.find((edit) => edit.start === test.start)?.text ?? text.slice(test.start, test.end),
    );
    const sideOf = (wanted: number): string[] => sides[answers.findIndex(({ answer }) => answer === wanted)] ?? [];
    const lines = isShared ? sides[0] : underTests(group, tests, sideOf);
    return [{ start, end, text: lines.map((line) => line + lineEnd).join(''), rule: own.flat()[0].rule }];
  });
}
