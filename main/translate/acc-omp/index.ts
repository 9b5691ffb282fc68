import { isCFamily, type Language, languageOf } from '../languages';
import { CProgram, CUnit } from '../loops/c-program';
import { FortranFile, FortranProgram } from '../loops/fortran-program';
import { STATEMENT_REST } from '../syntax/fortran-statements';
import type { Project, Translation } from '../types';
import { portC } from './c-file';
import { directiveReader } from './clause-macros';
import { type PortedFile, untangled } from './configurations';
import { ProjectFacts } from './facts';
import { portFortran } from './fortran-file';
import { SupportModules } from './support-modules';

const MAY_USE_OPENACC = /[$@]acc\b|\bacc[\s_]|openacc|accel(?:_lib|\.h)/i;
const ALLOCATION = new RegExp(String.raw`allocate\s*\(${STATEMENT_REST}`, 'gi');
const FORTRAN_DIRECTIVE = /^[ \t]*(?:[!c*]|#[ \t]*define.*)\$acc\b/im;

function sourceLanguage(path: string, text: string): Language | undefined {
  const language = languageOf(path);
  // `.h` and `.inc` files hold either language.
  if (language === 'fortran' || (language === 'c-header' && FORTRAN_DIRECTIVE.test(text))) return 'fortran';
  return isCFamily(language) ? language : undefined;
}

/** Whether a Fortran file may allocate a variable that a `declare` elsewhere names. */
function allocatesDeclared(text: string, { declaredNames }: ProjectFacts): boolean {
  const statements = declaredNames.size > 0 && text.match(ALLOCATION)?.join();
  return !!statements && statements.split(/\W+/).some((word) => declaredNames.has(word.toLowerCase()));
}

function addResult(path: string, file: PortedFile, project: Project, { edits, notes, added }: Translation): void {
  if (file.edits.length > 0) edits.set(path, file.edits);
  for (const note of file.notes.sort((one, other) => one.line - other.line)) notes.push(note);
  if (file.support && !added.has(file.support))
    added.set(file.support, project.readResource(file.support.replace('portwright', 'openmp')));
}

export function translateOpenAcc(project: Project): Translation {
  const translation: Translation = { edits: new Map(), added: new Map(), notes: [] };
  const sources: { path: string; text: string; language: Language; usesOpenAcc: boolean }[] = [];
  project.texts.forEach((text, path) => {
    const language = sourceLanguage(path, text);
    if (language) sources.push({ path, text, language, usesOpenAcc: MAY_USE_OPENACC.test(text) });
  });
  const fortranSources = sources.filter(({ language }) => language === 'fortran');
  const facts = new ProjectFacts(
    sources.filter(({ usesOpenAcc }) => usesOpenAcc).map(({ text }) => text),
    fortranSources.map(({ text }) => text),
    project.renames,
    sources.some(({ text }) => text.includes('_Pragma')),
    directiveReader(sources.map(({ text }) => text)),
    project.texts,
  );
  const [c, fortran] = [new CProgram(project), new FortranProgram(project)];
  const modules = new SupportModules(
    project,
    fortranSources.map(({ path }) => path),
  );
  // One language after the other, since V8 optimises the shared rules better for one at a time.
  sources.forEach(({ path, language, usesOpenAcc }) => {
    if (language === 'fortran' || !(usesOpenAcc || facts.hasPragmaOperators)) return;
    const ported = untangled(portC(c.unit(path)!, facts), (seen) => portC(new CUnit(path, seen, c), facts));
    addResult(path, ported, project, translation);
    if (language !== 'c-header') c.release(path);
  });
  fortranSources.forEach(({ path, text, usesOpenAcc }) => {
    if (!usesOpenAcc && !allocatesDeclared(text, facts)) return;
    const source = fortran.file(path)!;
    const ported = untangled(portFortran(source, facts, modules), (seen) =>
      portFortran(new FortranFile(path, seen, fortran, source.source.fixedForm), facts, modules),
    );
    addResult(path, ported, project, translation);
    fortran.release(path);
  });
  modules.define(translation);
  return translation;
}
