import { remembered } from '../../lists';
import type { CUnit } from '../loops/c-program';
import { isPureIntrinsic } from '../loops/intrinsics';
import { nameOf } from '../loops/model';
import { clause, directive } from '../openmp/directive';
import { cHostDirectives } from '../openmp/host-directives';
import { plainStyle } from '../openmp/layout';
import { definedMacro, type Directive, includedName } from '../syntax/c-lexer';
import { macroUseEnd } from '../syntax/c-macros';
import { Conditionals } from '../syntax/conditionals';
import { textStart } from '../syntax/lines';
import { tokenAt, wordSet } from '../syntax/spans';
import { NONE, type Tokens } from '../syntax/tokens';
import { CSites } from './c-sites';
import { type Declarations, translateSites } from './constructs';
import { mayNeedData, writeAheadOf } from './exits';
import type { ProjectFacts } from './facts';
import { translateGuards } from './guards';
import { clashingHostDirectives } from './host-openmp';
import { clauseItems, readItems } from './items';
import { Blocked } from './notes';
import { ApiRewriter } from './runtime-api';
import { returnsOf, scopeData, staticLines } from './scope-data';
import { FilePort, pathFrom, type Site } from './site';
import { addTangles } from './tangles';

const C_SUPPORT = 'portwright/offload.h';

/** The token after a macro call that stands for a whole function, if one starts at `at`. */
function functionMacroEnd({ code, expander }: CUnit, at: number): number | undefined {
  const macro = expander.macros.get(code.at(at))?.find(({ directive: line }) => line.tokens.has('{'));
  return macro && Math.max(at + 1, macroUseEnd(code, at, macro));
}

class CDeclarations implements Declarations {
  /** Edits at the ends of scopes, which must follow those of the constructs inside. */
  readonly deferred: (() => void)[] = [];

  constructor(
    private readonly unit: CUnit,
    private readonly file: FilePort,
  ) {}

  routine(site: Site): void {
    const { unit, file } = this;
    const [name] = site.directive.argument;
    // A procedure that device code calls is compiled for the device in any case, if it is in the same file.
    if (site.procedure || (name && isPureIntrinsic('c', name) && !unit.callee(name)))
      return file.rewrite(site, [], 'routine');
    if (name) return file.rewrite(site, [directive('declare target', clause('', [name]))], 'routine');
    const next = tokenAt(unit.code, site.end);
    const outline = unit.outline.functions.find(({ from, to }) => from <= next && next < to);
    const callEnd = functionMacroEnd(unit, next);
    if (callEnd !== undefined) return this.encloseRoutine(site, callEnd);
    // A lambda is compiled for the device wherever device code calls it.
    if (!outline && unit.lambdas.some(({ from }) => from === next)) return file.rewrite(site, [], 'routine');
    if (!outline) throw new Blocked('No function follows it.', 'acc-malformed');
    if (outline.body !== NONE) site.procedure = unit.procedure(outline);
    this.encloseRoutine(site, outline.to, next > outline.from ? unit.code.start(outline.from) : undefined);
  }

  /** `start` is given if the function starts ahead of its directive. */
  private encloseRoutine(site: Site, to: number, start?: number): void {
    const { file } = this;
    const end = this.unit.code.end(to - 1);
    file.rewrite(site, start === undefined ? [directive('declare target')] : [], 'routine');
    if (start !== undefined)
      file.writer.before(start, [directive('declare target')], file.styleAt(site, start), 'routine');
    this.deferred.push(() =>
      file.writer.after(end, [directive('end declare target')], file.styleAt(site, end, site.start), 'routine'),
    );
  }

  declare(site: Site): void {
    const { file } = this;
    const { procedure } = site;
    if (!procedure) {
      if (readItems(site, file, wordSet('copy copyout present')).length > 0)
        throw new Blocked('Only a function can declare a copy.', 'acc-malformed');
      return file.rewrite(
        site,
        staticLines(site, file, () => true),
        'declare',
      );
    }
    const { entering, leaving } = scopeData(site, file, () => true);
    if (leaving.length === 0) return file.rewrite(site, [], 'declare');
    const scope = procedure.body.descendants.findLast((step) => step.kind === 'block' && step.contains(site.start))!;
    const returns = returnsOf(scope, site);
    const names = site.directive.clauses.flatMap((_, position) => clauseItems(site, file, position).map(nameOf));
    if (returns.some((step) => mayNeedData(step, names)))
      throw new Blocked('A `return` uses the declared data, which must be unmapped ahead of it.');
    file.rewrite(site, entering, 'declare');
    this.deferred.push(() => {
      for (const step of returns) writeAheadOf(step, leaving, file.styleAt(site, step.start), file, 'declare');
      if (!returns.includes(scope.children.at(-1)!))
        file.writer.before(scope.end - 1, leaving, file.styleAt(site, scope.end - 1, site.start), 'declare');
    });
  }
}

function translateRuntimeApi({ source }: CUnit, file: FilePort): void {
  const rewriteIn = (tokens: Tokens, from: number, stopAt?: number): void => {
    const rewriter = new ApiRewriter(
      false,
      (at, blocked) =>
        file.block(
          { start: tokens.start(at), stopAt: stopAt ?? file.text.lastIndexOf('\n', tokens.start(at)) + 1 },
          blocked,
        ),
      (name) => file.facts.renames.has(name),
    );
    for (const { from: first, to, text } of rewriter.rewrites({ tokens, from, to: tokens.length })) {
      const place = { start: tokens.start(first), end: tokens.end(to - 1) };
      const inside = text.includes('#') && file.sites.find(({ start }) => place.start < start && start < place.end);
      if (inside) {
        file.block(inside, new Blocked('It stands among the arguments of a call.', 'acc-malformed'));
        continue;
      }
      file.writer.replaceWords(place, text, 'runtime');
      file.addRoutines(text, stopAt ?? place.start);
    }
  };
  rewriteIn(source.code, 0);
  for (const line of source.directives) {
    const macro = definedMacro(line);
    if (macro) rewriteIn(line.tokens, macro.bodyFrom, line.start);
  }
}

function includesOpenAcc(line: Directive): boolean {
  const name = includedName(line);
  return name === 'openacc.h' || name === 'accel.h';
}

/** Returns whether the file includes the support header. */
function includeRuntime({ source }: CUnit, file: FilePort): boolean {
  const includes = source.directives.filter(includesOpenAcc);
  if (includes.length === 0 && file.routines.length === 0) return false;
  const needsSupport = file.routines.some(({ name }) => name.startsWith('pw_'));
  const header = needsSupport ? `"${pathFrom(file.path, C_SUPPORT)}"` : '<omp.h>';
  for (const { tokens } of includes) file.writer.edits.replace(tokens.start(0), tokens.end(0), header, 'runtime');
  if (includes.length > 0) return needsSupport;
  const firstUse = Math.min(...file.routines.map(({ offset }) => offset));
  const last = source.directives.findLast(
    ({ name, start, position }) =>
      name === 'include' && start < firstUse && position === 0 && !file.conditionals.innermost(start),
  );
  const style = plainStyle();
  if (last) file.writer.after(last.end, [`#include ${header}`], style, 'runtime');
  else file.writer.before(textStart(file.text), [`#include ${header}`], style, 'runtime');
  return needsSupport;
}

function setHostOpenMpAside({ source, code }: CUnit, file: FilePort): void {
  for (const { start, end, text } of clashingHostDirectives(cHostDirectives(source.directives, code), file))
    file.writer.edits.replace(start, end, `// #pragma omp ${text.trim()}`, 'host-openmp');
}

function declares({ name: kind, tokens }: Directive, name: string): boolean {
  if (kind !== 'pragma' || tokens.at(1) !== 'declare' || tokens.at(0) !== 'acc') return false;
  return tokens.words.some((word, at) => word === name && /^[(,]$/.test(tokens.at(at - 1)));
}

export function portC(unit: CUnit, facts: ProjectFacts): FilePort {
  const { path, source } = unit;
  const { text, directives } = source;
  const isDeclared = remembered((name) =>
    unit.visible.some(
      ({ source: one }) => one.text.includes('declare') && one.directives.some((line) => declares(line, name)),
    ),
  );
  const conditionals = new Conditionals(directives);
  const file = new FilePort({ path, text, form: 'c', preprocessor: directives, conditionals }, facts, isDeclared);
  const declarations = new CDeclarations(unit, file);
  new CSites(unit, file).find();
  addTangles(file);
  translateSites(file, declarations);
  for (const finish of declarations.deferred.reverse()) finish();
  setHostOpenMpAside(unit, file);
  translateGuards(file);
  if (/acc_|_OPENACC/.test(text)) translateRuntimeApi(unit, file);
  if (includeRuntime(unit, file)) file.support = C_SUPPORT;
  return file;
}
