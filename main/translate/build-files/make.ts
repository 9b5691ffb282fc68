import { languageOf } from '../languages';
import { lineStart, textStart } from '../syntax/lines';
import type { BuildChanges, FileChanges } from './changes';
import { CompilerSwap } from './make-compilers';
import { FlagParts } from './make-flag-parts';
import { Preamble } from './make-preamble';
import { type Assignment, parseCall, referencesIn, splitWords, wordsOf } from './make-syntax';
import type { Command, MakeUnit } from './make-unit';
import { DEEPEST_REFERENCE, stemOf } from './make-variables';
import { joinPath } from './tree';
import { renameSources, type Word } from './words';

const MISSING_TOOLKIT =
  /^(?=.*(?:nvcc|cuda))(?=.*(?:not (?:be )?f[io]u?nd|not (?:set|defined|installed)|please (?:set|install)|no (?:nvcc|cuda)|required|missing|(?:cannot|unable to) (?:find|locate)))/is;

/** Maps the flags in a list of words and in the arguments of the functions that it calls. */
function portWords(changes: FileChanges, parts: FlagParts, all: Word[], depth = 0): void {
  const words = parts.port(changes, all);
  changes.mapFlags(words);
  if (depth === DEEPEST_REFERENCE) return;
  const { text } = changes;
  for (const reference of words.flatMap((word) => [...referencesIn(text, word)])) {
    const call = parseCall(text, reference);
    if (!call || /^(?:shell|info|warning|findstring|filter|filter-out|subst|patsubst)$/.test(call.name)) continue;
    if (call.name !== 'error') {
      for (const argument of call.arguments) portWords(changes, parts, splitWords(text, argument), depth + 1);
    } else if (changes.dropsToolkit && MISSING_TOOLKIT.test(text.slice(reference.start, reference.end))) {
      changes.replace(reference, '', 'build-toolkit');
    }
  }
}

/** `EXT = cu`, for `main.$(EXT)`. */
function renameExtension(
  { name, value }: Assignment,
  { files }: MakeUnit,
  file: FileChanges,
  { project }: BuildChanges,
): void {
  if (value.length !== 1 || value[0].text !== 'cu') return;
  if (files.some(({ text }) => text.includes(`.$(${name})`) || text.includes(`.\${${name}}`)))
    file.replace(value[0], project.outputPath('.cu').slice(1), 'build-file-name');
}

/** Make passes over a pattern rule with a missing prerequisite, and its own rule would then compile the port as plain C++. */
function noteMissingFiles({ folder, files, rules, variables }: MakeUnit, changes: BuildChanges): void {
  const made = rules.flatMap((rule) => variables.expandWords(rule.targets));
  const isMissing = (name: string): boolean =>
    /^[\w.][\w./-]*$/.test(name) &&
    languageOf(name) === 'c-header' &&
    !changes.project.paths.has(joinPath(folder, name)) &&
    !made.some((target) => stemOf(target, name) !== undefined);
  if (files.some(({ text }) => /\bvpath\b/i.test(text))) return;
  for (const { path, statements } of files) {
    for (const rule of statements) {
      if (rule.kind !== 'rule' || !rule.prerequisites.some(({ text }) => text.endsWith('%.cu'))) continue;
      const missing = variables.expandWords(rule.prerequisites).find(isMissing);
      if (missing) changes.of(path).notes.add('build-missing-file', rule.start, `This rule needs ${missing}.`);
    }
  }
}

/** `sourceLanguages` are those of the files below the Makefile that are compiled by themselves. */
export function portMakefile(
  unit: MakeUnit,
  changes: BuildChanges,
  sourceLanguages: ReadonlySet<string | undefined>,
): void {
  const preamble = new Preamble(changes, unit.folder);
  const swap = new CompilerSwap(unit, changes, preamble);
  swap.apply(sourceLanguages);
  noteMissingFiles(unit, changes);

  // The arguments of other programs, a compiler that stays among them, only look like the old compiler's flags.
  const variablesOf = (commands: Command[]): Set<string> =>
    unit.variables.reachedFrom(commands.flatMap(({ words }) => words.map(({ text }) => text)));
  const takenOver = unit.commands.filter((command) => swap.takesOver(command));
  const ours = variablesOf(takenOver);
  const all = variablesOf(unit.commands);

  const parts = new FlagParts(unit.variables, changes.target);
  for (const { file, words } of takenOver) portWords(changes.of(file.path), parts, words);
  for (const { path, text, statements } of unit.files) {
    const file = changes.of(path);
    for (const statement of statements) {
      const holdsFlags = statement.kind === 'assignment' && (ours.has(statement.name) || !all.has(statement.name));
      if (holdsFlags || statement.kind === 'directive') portWords(file, parts, wordsOf(statement));
      if (statement.kind === 'assignment') renameExtension(statement, unit, file, changes);
      renameSources(file.edits, text, statement, changes.project.outputPath);
    }
  }

  const [{ path, text, statements }] = unit.files;
  const lines = preamble.lines();
  if (lines.length === 0) return;
  // After the opening comments, but not between a comment and the line that it describes.
  const first = statements.length > 0 ? lineStart(text, statements[0].start) : text.length;
  const gap = [...text.slice(0, first).matchAll(/\n\r?\n/g)].at(-1);
  const at = gap ? gap.index + gap[0].length : textStart(text);
  changes.of(path).insert(at, [...lines, '', ''].join(changes.of(path).lineEnd), 'build-compiler');
}
