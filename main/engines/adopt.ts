import { diffLines, joinLines, splitLines } from '../port/line-diff';
import { EditList } from '../translate/edits';
import { languageOf } from '../translate/languages';
import { NoteList } from '../translate/notes';
import { lineEndOf, textStart } from '../translate/syntax/lines';
import type { Edit, Note, Project } from '../translate/types';
import { ENGINE_NOTES } from './rules';
import type { EngineOutput } from './types';

const STOP = 'Portwright: port the code below, then delete this line';

/** A text as engines get it. Most of them mishandle byte-order marks or change line ends. */
export const plain = (text: string): string => text.slice(textStart(text)).replaceAll('\r\n', '\n');

/** Turns an engine's output into edits and notes, so that every line that it did not change keeps its bytes. */
export function adopt(
  project: Project,
  file: string,
  engineName: string,
  output: EngineOutput,
): { edits: Edit[]; notes: Note[] } {
  const original = project.texts.get(file)!;
  const starts = [textStart(original)];
  for (const line of splitLines(original.slice(starts[0]))) starts.push(starts.at(-1)! + line.length);
  const lineEnd = lineEndOf(original);
  const [edits, notes] = [new EditList(), new NoteList(ENGINE_NOTES, file, original)];

  const translated = (output.text ?? plain(original)).replace(
    /^([ \t]*#[ \t]*include[ \t]*["<])([^">\n]+)/gm,
    (_, opening, name) => opening + project.outputPath(name),
  );
  const lines = splitLines(original.endsWith('\n') ? translated : translated.replace(/\n$/, ''));
  const changes = diffLines(splitLines(plain(original)), lines);

  const stops = new Set<number>();
  for (const { line, text, kind } of output.warnings) {
    const at = Math.min(line, starts.length) - 1;
    notes.add(
      kind === 'review' ? 'engine-warning' : 'engine-left',
      starts[at],
      `${engineName}: ${text.trim().replace(/\.?$/, '.')}`,
    );
    if (kind === 'silent')
      stops.add(changes.find(({ before }) => before.from < at && at < before.to)?.before.from ?? at);
  }
  for (const at of stops)
    edits.insert(starts[at], (languageOf(file) === 'fortran' ? STOP : `#error "${STOP}"`) + lineEnd, 'engine');
  for (const { before, after } of changes) {
    edits.replace(starts[before.from], starts[before.to], joinLines(lines, after).replaceAll('\n', lineEnd), 'engine');
  }
  return { edits: edits.finish(), notes: notes.notes };
}
