// A file with a tangle is ported once for each answer to the tangle's `#if`, and the results are put together.
import { groupBy } from '../loops/lists';
import { lineFinder } from '../syntax/lines';
import { answered, answersTo, branchFor, type Question, questionOf } from '../syntax/questions';
import { firstAfter } from '../syntax/spans';
import type { Edit, Note } from '../types';
import { OPENACC_VERSION } from './guards';
import { mergedEdits } from './merged-edits';
import { Blocked } from './notes';
import type { FilePort } from './site';

export interface PortedFile {
  edits: Edit[];
  notes: Note[];
  support: string | undefined;
}

/** Each further question multiplies the work. */
const MOST_CONFIGURATIONS = 32;
/** With those that have only one answer. */
const MOST_QUESTIONS = 12;
/** Only a build with OpenACC has its directives. */
const knownMacros = (name: string): number | undefined => (name === '_OPENACC' ? Number(OPENACC_VERSION) : undefined);

function finished({ writer, notes, support }: FilePort): PortedFile {
  return { edits: writer.finish(), notes: notes.notes, support };
}

function withTanglesBlocked(file: FilePort): PortedFile {
  const blocked = new Blocked(
    `The \`#if\` lines that cut through this file's constructs ask more than ${MOST_QUESTIONS} things, make more than ${MOST_CONFIGURATIONS} configurations or are malformed.`,
    'acc-limit',
  );
  for (const { test, isHarmful } of file.tangles) if (isHarmful) file.block(test, blocked);
  return finished(file);
}

/** Whether an edit is to what no answer sees: a guard among the groups' own lines, or a branch that no build takes. */
function isUnseen({ start, end, rule }: Edit, groups: Question, answers: readonly number[]): boolean {
  const group = groups[firstAfter(groups, start) - 1];
  if (!group || start >= group.end) return false;
  if (group.tests.some((test) => test.start === start)) return rule === 'guard' || rule === 'host-openmp';
  const at = group.branches.findIndex((branch) => branch && branch.start <= start && end <= branch.end);
  return at >= 0 && !answers.includes(branchFor(group, at));
}

function mergedNotes(ports: readonly PortedFile[], testLine: number): Note[] {
  const all = ports.flatMap(({ notes }) => notes);
  return Array.from(groupBy(all, ({ line, code }) => `${line} ${code}`).values(), (same) =>
    same[0].severity === 'blocker' && same.length < ports.length
      ? { ...same[0], message: `${same[0].message} It stops only some builds, by the \`#if\` of line ${testLine}.` }
      : same[0],
  );
}

/** `file` is the port of the text with all its branches, and `portOf` makes that of another text. */
export function untangled(
  file: FilePort,
  portOf: (text: string) => FilePort,
  room = MOST_CONFIGURATIONS,
  questionsLeft = MOST_QUESTIONS,
): PortedFile {
  const { tangles, preprocessor, text } = file;
  if (tangles.length === 0) return finished(file);
  const harmful = tangles.filter(({ isHarmful }) => isHarmful);
  const conditions = new Set(
    harmful.map(({ test }) =>
      text
        .slice(test.start, test.end)
        .match(/\b(?!if|defined)\w+/g)
        ?.join(),
    ),
  );
  if (questionsLeft < Math.max(1, conditions.size)) return withTanglesBlocked(file);
  const { test } = harmful[0] ?? tangles[0];
  const question = questionOf(test, preprocessor, text);
  const answers = question ? answersTo(question, text, knownMacros) : [];
  if (!question || answers.length > room) return withTanglesBlocked(file);

  const ports = answers.map((answer) => {
    const seen = answered(text, question, answer);
    return { answer, text: seen, ...untangled(portOf(seen), portOf, room / answers.length, questionsLeft - 1) };
  });
  const unseen = file.writer.finish().filter((edit) => isUnseen(edit, question, answers));
  return {
    edits: mergedEdits(text, question, ports, unseen),
    notes: mergedNotes(ports, lineFinder(text)(test.start)),
    support: file.support ?? ports.find(({ support }) => support)?.support,
  };
}
