import type { CUnit } from '../loops/c-program';
import type { FortranFile } from '../loops/fortran-program';
import type { Procedure } from '../loops/model';
import { directive } from '../openmp/directive';
import { cHostDirectives, fortranHostDirectives, type HostDirective } from '../openmp/host-directives';
import { styleIn } from '../openmp/layout';
import { Writer } from '../openmp/writer';
import { Conditionals } from '../syntax/conditionals';
import { lastLeadingStatement } from '../syntax/fortran-units';
import { NONE } from '../syntax/tokens';
import type { RuleName } from './rules';

/** A source file of either language, as offloading sees it. */
export interface HostFile {
  path: string;
  text: string;
  isFortran: boolean;
  isMain: boolean;
  procedures: Procedure[];
  directives: HostDirective[];
  conditionals: Conditionals;
  writer: Writer<RuleName>;
  /** Names whose links to other data are made outside every procedure: by an initialiser, or by a generic interface. */
  hiddenLinks: string[];
  /** Whether a name that no variable has, such as a macro's, means something here. */
  knows(name: string): boolean;
  /** Has one of its procedures compiled for the device too. */
  declareTarget(procedure: Procedure): void;
}

export function cHostFile(unit: CUnit): HostFile {
  const { path, source, code, outline } = unit;
  const writer = new Writer<RuleName>(source.text, 'c');
  const defined = new Map(
    outline.functions.filter(({ body }) => body !== NONE).map((one) => [unit.procedure(one) as Procedure, one]),
  );
  const hiddenLinks = outline.variables.flatMap(({ declarators }) =>
    declarators.flatMap(({ name, initializer: { from, to } }) => {
      const names = code
        .slice(from, to)
        .filter((word, at) => code.isName(from + at) && !/^(?:NULL|nullptr)$/.test(word));
      return names.length > 0 ? [code.at(name), ...names] : [];
    }),
  );
  return {
    path,
    text: source.text,
    isFortran: false,
    isMain: outline.functions.some(({ name }) => name === 'main'),
    procedures: [...defined.keys()],
    directives: cHostDirectives(source.directives, code),
    conditionals: new Conditionals(source.directives),
    writer,
    hiddenLinks,
    knows: (name) => unit.visible.some((one) => one.macros.has(name) || one.code.has(name)),
    declareTarget(procedure) {
      const { from, to } = defined.get(procedure)!;
      const style = styleIn(source.text, code.start(from));
      writer.before(code.start(from), [directive('declare target')], style, 'device-routine');
      writer.after(code.end(to - 1), [directive('end declare target')], style, 'device-routine');
    },
  };
}

export function fortranHostFile(file: FortranFile): HostFile {
  const { path, source, units } = file;
  const writer = new Writer<RuleName>(source.text, source.fixedForm ? 'fixed' : 'free');
  const defined = new Map(
    units
      .filter(({ kind, isInterface }) => /^pro/.test(kind) && !isInterface)
      .map((unit) => [file.scope(unit) as Procedure, unit]),
  );
  return {
    path,
    text: source.text,
    isFortran: true,
    isMain: units.some(({ kind, bodyFrom, bodyTo }) => kind === 'program' && bodyFrom < bodyTo),
    procedures: [...defined.keys()],
    directives: fortranHostDirectives(source),
    conditionals: source.conditionals,
    writer,
    hiddenLinks: source.statements.flatMap(({ text }) => /^interface\s+(\w+)$/i.exec(text)?.[1].toLowerCase() ?? []),
    knows: () => false,
    declareTarget(procedure) {
      const unit = defined.get(procedure)!;
      const style = styleIn(source.text, source.statements[unit.from + 1].start);
      writer.after(lastLeadingStatement(unit)!.end, [directive('declare target')], style, 'device-routine');
    },
  };
}
