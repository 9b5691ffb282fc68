// A file with a tangle is ported once for each answer to the tangle's `#if`, and the results are put together.
import { answered, type Question, questionOf } from '../syntax/questions';
import type { Edit, Note } from '../types';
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
const ONLY_ANSWERS = new Map([
  ['#if0', 1],
  ['#if1', 0],
  ['_OPENACC', 0],
]);

function answersTo({ subject, groups }: Question): number[] {
  const only = ONLY_ANSWERS.get(subject);
  return only === undefined ? [...groups[0].branches.keys()] : [only];
}

function finished({ writer, notes, support }: FilePort): PortedFile {
  return { edits: writer.finish(), notes: notes.notes, support };
}

function withTanglesBlocked(file: FilePort): PortedFile {
  const blocked = new Blocked(
    `The \`#if\` lines that cut through this file's constructs make more than ${MOST_CONFIGURATIONS} configurations, or one has no \`#endif\`.`,
    'acc-limit',
  );
  for (const { test, isHarmful } of file.tangles) if (isHarmful) file.block(test, blocked);
  return finished(file);
}

/** `file` is the port of the text with all its branches, and `portOf` makes that of another text. */
export function untangled(file: FilePort, portOf: (text: string) => FilePort, room = MOST_CONFIGURATIONS): PortedFile {
  const { tangles, preprocessor, text } = file;
  if (tangles.length === 0) return finished(file);
  const { test } = tangles.find(({ isHarmful }) => isHarmful) ?? tangles[0];
  const question = questionOf(test, preprocessor, text);
  const answers = question ? answersTo(question) : [];
  if (!question || answers.length > room) return withTanglesBlocked(file);

  const ports = answers.map((answer) => {
    const seen = answered(text, question, answer);
    return { answer, text: seen, ...untangled(portOf(seen), portOf, room / answers.length) };
  });
  // No answer sees the group's own lines, whose guards may need porting.
  const starts = new Set(question.groups.flatMap(({ tests }) => tests.map(({ start }) => start)));
  const guards = file.writer.finish().filter(({ start, rule }) => starts.has(start) && /^(?:guard|host-)/.test(rule));
  const notes = new Map(ports.flatMap((port) => port.notes).map((note) => [`${note.line} ${note.code}`, note]));
  return {
    edits: mergedEdits(text, question, ports, guards),
    notes: [...notes.values()],
    support: file.support ?? ports.find(({ support }) => support)?.support,
  };
}
