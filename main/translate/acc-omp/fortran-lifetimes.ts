import type { FortranFile } from '../loops/fortran-program';
import type { FortranScope } from '../loops/fortran-scope';
import { accessesOf, type Step } from '../loops/model';
import { clause, directive, type Line, spellerFor } from '../openmp/directive';
import { plainStyle } from '../openmp/layout';
import { indentAt } from '../syntax/lines';
import { textOf, wordSet } from '../syntax/spans';
import { hasNoRoom, writeAheadOf } from './exits';
import { readItems } from './items';
import { EXIT } from './map-lines';
import { dataActionOf, directiveForCall } from './runtime-api';
import type { FilePort, Site } from './site';

const COUNTED_CLAUSES = wordSet('copyin create copyout delete');

/** The `return` statements after `site`; undefined if a jump to a label could pass by lines put ahead of an exit. */
export function exitsOf({ unit, body, file }: FortranScope, site: Pick<Site, 'start'>): Step[] | undefined {
  const returns = body.descendants.filter(({ start, jump }) => start > site.start && jump?.kind === 'return');
  const last = file.source.statements[unit.bodyTo];
  return !last || last.label || returns.some(hasNoRoom) ? undefined : returns;
}

/** Puts lines ahead of each of the returns, and of the procedure's end. */
export function writeAtExits(
  scope: FortranScope,
  returns: readonly Step[],
  lines: readonly Line[],
  styleAt: (offset: number) => Site['style'],
  file: FilePort,
  rule: 'declare' | 'local-data',
): void {
  for (const step of returns) writeAheadOf(step, lines, styleAt(step.start), file, rule);
  const { start } = scope.file.source.statements[scope.unit.bodyTo];
  if (!returns.includes(scope.body.children.at(-1)!)) file.writer.before(start, lines, styleAt(start), rule);
}

/** The automatic variables that a procedure puts on the device more often than it takes them off. */
function leftOnDevice(scope: FortranScope, file: FilePort): string[] {
  const balance = new Map<string, number>();
  const count = (name: string, change: number): void => void balance.set(name, (balance.get(name) ?? 0) + change);
  for (const site of file.sitesIn(scope)) {
    const change = Number(site.directive.name === 'enter data') - Number(site.directive.name === 'exit data');
    if (!change || file.isStopped(site.start)) continue;
    for (const { path } of readItems(site, file, COUNTED_CLAUSES)) count(path, change);
  }
  const mayCall = ({ start, end }: Step): boolean => /acc_/i.test(file.text.slice(start, end));
  const callers = mayCall(scope.body)
    ? scope.body.descendants.filter((step) => step.kind === 'plain' && mayCall(step))
    : [];
  for (const { name, arguments: given } of accessesOf(callers)) {
    // A call without a length has become one of the directives above.
    if (dataActionOf(name) && given?.[0] && !directiveForCall(name, given.map(textOf)))
      count(given[0].tokens.at(given[0].from), dataActionOf(name));
  }
  return [...balance].flatMap(([name, left]) => {
    const variable = scope.variables.get(name);
    const isAutomatic =
      variable?.storage === 'local' && !variable.allocatable && !variable.refers && !variable.constant;
    return left > 0 && isAutomatic ? [name] : [];
  });
}

/** Flang keeps local arrays on the stack, where a map that outlives its variable clashes with the next call's. */
export function releaseLocals(source: FortranFile, file: FilePort): void {
  if (!/enter\s*data|acc_\w*(?:copyin|create)/i.test(file.text)) return;
  for (const unit of source.units) {
    if (unit.kind !== 'procedure' || unit.isInterface) continue;
    const scope = source.scope(unit);
    const names = leftOnDevice(scope, file);
    const returns = names.length > 0 ? exitsOf(scope, scope.body) : undefined;
    if (!returns) continue;
    const lines = [
      directive(EXIT, clause('map', names.map(spellerFor(file, scope.body.start, scope.body.end)), 'delete')),
    ];
    const styleAt = (offset: number): Site['style'] => plainStyle(indentAt(file.text, offset));
    writeAtExits(scope, returns, lines, styleAt, file, 'local-data');
  }
}
