import { languageOf } from '../languages';
import { wholeOf } from '../loops/expressions';
import type { FortranFile } from '../loops/fortran-program';
import type { FortranScope } from '../loops/fortran-scope';
import { fortranHostDirectives } from '../openmp/host-directives';
import { plainStyle } from '../openmp/layout';
import { encloses } from '../openmp/writer';
import { includedFile, readUse } from '../syntax/fortran-declarations';
import type { FortranStatement } from '../syntax/fortran-statements';
import { indentAt } from '../syntax/lines';
import { firstAfter } from '../syntax/spans';
import { translateSites } from './constructs';
import type { ProjectFacts } from './facts';
import { FortranDeclarations, isDeclared } from './fortran-declarations';
import { releaseLocals } from './fortran-lifetimes';
import { FortranSites, scopeAt, styleOf } from './fortran-sites';
import { translateGuards } from './guards';
import { clashingHostDirectives } from './host-openmp';
import { Blocked } from './notes';
import { ApiRewriter } from './runtime-api';
import { FilePort } from './site';
import { FORTRAN_SUPPORT, type SupportModules } from './support-modules';

const MAY_USE_RUNTIME = /acc_|openacc|accel_lib/i;

const namesOpenAcc = (statement: FortranStatement): boolean =>
  /^(?:openacc|openacc_kinds|accel_lib)$/.test(readUse(statement)?.module ?? '') ||
  includedFile(statement)?.toLowerCase() === 'openacc_lib.h';

function translateRuntimeApi(source: FortranFile, file: FilePort, asDirectives: ReadonlySet<FortranStatement>): void {
  source.source.statements.forEach((statement, index) => {
    if (statement.sentinel || asDirectives.has(statement) || !MAY_USE_RUNTIME.test(statement.text)) return;
    if (namesOpenAcc(statement)) return file.writer.replace(statement, [], styleOf(statement, file), 'runtime');
    const { tokens } = statement;
    const isTaken = (name: string): boolean => {
      const variable = scopeAt(source, index)?.visible(name);
      return (
        variable !== undefined && (variable.shape === 'array' || !!variable.constant || statement.text.includes('::'))
      );
    };
    const rewriter = new ApiRewriter(true, (_, blocked) => file.block(statement, blocked), isTaken);
    for (const { from, to, text } of rewriter.rewrites(wholeOf(tokens))) {
      const place = statement.placeOf({ from, to });
      file.writer.replaceWords(place, text, 'runtime');
      file.addRoutines(text, place.start);
    }
  });
}

/** Gives each program unit the names that its new calls need. Returns whether any is from the support module. */
function useRuntime(source: FortranFile, file: FilePort, modules: SupportModules): boolean {
  if (file.routines.length === 0) return false;
  const { statements } = source.source;
  const needs = new Map<FortranScope, Set<string>>();
  for (const { name, offset } of file.routines) {
    const scope = scopeAt(source, firstAfter(statements, offset) - 1);
    const isIncluded = !scope?.unit.header && (languageOf(file.path) !== 'fortran' || /\.fh$/i.test(file.path));
    if (!scope || isIncluded)
      file.block(
        { start: offset },
        new Blocked('An include file cannot name the module that this call needs.', 'acc-runtime'),
      );
    else needs.set(scope, (needs.get(scope) ?? new Set<string>()).add(name));
  }
  const needsSupport = [...needs.values()].some((names) => [...names].some((name) => name.startsWith('pw_')));
  const module = needsSupport ? modules.add(file.path) : '';
  if (module === undefined) {
    const blocked = new Blocked(
      'Several files include this one, so none can hold the module that this call needs.',
      'acc-runtime',
    );
    file.block({ start: file.routines[0].offset }, blocked);
    return false;
  }
  for (const [{ unit }, names] of needs) {
    const use = (from: string, prefix: string): string[] => {
      const listed = [...names].filter((name) => name.startsWith(prefix));
      return listed.length > 0 ? [`use ${from}, only: ${listed.join(', ')}`] : [];
    };
    const lines = [...use('omp_lib', 'omp_'), ...use(module, 'pw_')];
    const style = plainStyle(indentAt(file.text, (unit.specification[0] ?? statements[unit.from]).start));
    if (!unit.header) file.writer.before(statements[unit.from].start, lines, style, 'runtime');
    else for (const { end } of [unit.header, ...unit.otherHeaders]) file.writer.after(end, lines, style, 'runtime');
  }
  return needsSupport;
}

function setHostOpenMpAside({ source }: FortranFile, file: FilePort): void {
  const all = fortranHostDirectives(source);
  for (const { start, end } of clashingHostDirectives(all, file)) {
    file.writer.edits.replace(
      start,
      end,
      file.text.slice(start, end).replace(/^([ \t]*[!c*])\$(?=omp)/gim, '$1!'),
      'host-openmp',
    );
  }
}

/** Directives that only the preprocessor or NVIDIA's compiler would make into device code. */
function reportHiddenCode(source: FortranFile, file: FilePort): void {
  const { statements, directives, preprocessor } = source.source;
  for (const line of preprocessor) {
    const defined =
      line.name === 'define' && /^#\s*define\s+(\w+).*\$acc\b/i.exec(file.text.slice(line.start, line.end));
    if (defined) file.block(line, new Blocked(`The macro \`${defined[1]}\` stands for a directive.`, 'acc-macro'));
  }
  for (const match of file.text.includes('@') ? file.text.matchAll(/^([ \t]*[!c*])@acc\b/gim) : []) {
    file.writer.edits.replace(match.index, match.index + match[0].length, `${match[1]}$   `, 'guard');
  }
  if (file.sites.length === 0) return;
  const isOnHost = ({ start }: FortranStatement): boolean =>
    !file.sites.some((site) => site.directive.compute && encloses(site, start));
  const concurrent =
    /concurrent/i.test(file.text) &&
    statements.find((statement) => /^(?:\w+\s*:\s*)?do\s+concurrent\b/i.test(statement.text) && isOnHost(statement));
  if (concurrent)
    file.notes.add(
      'acc-host-loop',
      concurrent.start,
      'This file has `do concurrent` loops outside compute constructs, which `-stdpar` offloads.',
    );
  const cuda = directives.find(({ sentinel }) => sentinel === 'cuf');
  if (cuda) file.notes.add('acc-host-loop', cuda.start, 'This file has CUDA Fortran `!$cuf` loops.');
}

export function portFortran(source: FortranFile, facts: ProjectFacts, modules: SupportModules): FilePort {
  const { text, fixedForm, preprocessor, conditionals } = source.source;
  const form = fixedForm ? 'fixed' : 'free';
  const file = new FilePort({ path: source.path, text, form, preprocessor, conditionals }, facts, isDeclared);
  const declarations = new FortranDeclarations(source, file);
  const sites = new FortranSites(source, file);
  sites.find();
  if (facts.declaredNames.size > 0 && /allocate/i.test(text)) declarations.followAllocations();
  translateSites(file, declarations);
  for (const finish of declarations.deferred) finish();
  releaseLocals(source, file);
  setHostOpenMpAside(source, file);
  translateGuards(file);
  reportHiddenCode(source, file);
  if (MAY_USE_RUNTIME.test(text)) translateRuntimeApi(source, file, sites.calls);
  if (useRuntime(source, file, modules)) file.support = FORTRAN_SUPPORT;
  return file;
}
