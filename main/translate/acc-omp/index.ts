import { isCFamily, languageOf } from '../languages';
import { CProgram } from '../loops/c-program';
import { FortranProgram } from '../loops/fortran-program';
import type { Project, Translation } from '../types';
import { portC } from './c-file';
import { ProjectFacts } from './facts';
import { portFortran } from './fortran-file';
import type { FilePort } from './site';

const MAY_USE_OPENACC = /[$@]acc\b|\bacc[\s_]|openacc|accel(?:_lib|\.h)/i;
const FORTRAN_DIRECTIVE = /^[ \t]*(?:[!c*]|#[ \t]*define.*!)\$acc\b/im;
const LONGEST_MODULE_STEM = 40;

function familyOf(path: string, text: string): 'c' | 'fortran' | undefined {
  const language = languageOf(path);
  // `.h` and `.inc` files hold either language.
  if (language === 'fortran' || (language === 'c-header' && FORTRAN_DIRECTIVE.test(text))) return 'fortran';
  return isCFamily(language) ? 'c' : undefined;
}

function moduleName(path: string, taken: Set<string>): string {
  const stem = `pw_offload_${path
    .replace(/^.*\/|\.[^.]*$/g, '')
    .replace(/\W/g, '_')
    .slice(0, LONGEST_MODULE_STEM)
    .toLowerCase()}`;
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
  return name;
}

export function translateOpenAcc(project: Project): Translation {
  const translation: Translation = { edits: new Map(), added: new Map(), notes: [] };
  const users = new Map(
    [...project.texts].filter(([path, text]) => MAY_USE_OPENACC.test(text) && familyOf(path, text)),
  );
  const facts = new ProjectFacts([...users.values()], project.renames);
  const [c, fortran] = [new CProgram(project), new FortranProgram(project)];
  const modules = new Set<string>();
  const hasPragmaMacros = [...project.texts.values()].some((text) => text.includes('_Pragma'));
  const allocatesDeclared = (text: string): boolean =>
    facts.declaredNames.size > 0 &&
    [...text.matchAll(/allocate\s*\((?:.*&.*\n)*.*/gi)].some(([list]) =>
      list
        .toLowerCase()
        .match(/\w+/g)!
        .some((word) => facts.declaredNames.has(word)),
    );

  for (const [path, text] of project.texts) {
    const family = familyOf(path, text);
    let file: FilePort;
    if (family === 'c' && (users.has(path) || hasPragmaMacros)) {
      file = portC(c.unit(path)!, facts);
      if (languageOf(path) !== 'c-header') c.release(path);
    } else if (family === 'fortran' && (users.has(path) || allocatesDeclared(text))) {
      const module = moduleName(path, modules);
      file = portFortran(fortran.file(path)!, facts, module);
      if (file.support) modules.add(module);
      fortran.release(path);
    } else continue;
    const edits = file.writer.finish();
    if (edits.length > 0) translation.edits.set(path, edits);
    translation.notes.push(...file.notes.notes.sort((one, other) => one.line - other.line));
    if (file.support && !translation.added.has(file.support))
      translation.added.set(file.support, project.readResource(file.support.replace('portwright', 'openmp')));
  }
  return translation;
}
