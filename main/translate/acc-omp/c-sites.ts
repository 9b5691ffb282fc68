import { CProcedure } from '../loops/c-procedure';
import type { CUnit } from '../loops/c-program';
import { type Procedure, type Step, stepAt } from '../loops/model';
import { clause, directive, directiveText, type Line } from '../openmp/directive';
import type { Style } from '../openmp/layout';
import type { Place } from '../openmp/writer';
import type { Directive } from '../syntax/c-lexer';
import { Conditionals } from '../syntax/conditionals';
import { indentAt } from '../syntax/lines';
import { pragmaText } from '../openmp/host-directives';
import { tokenAt } from '../syntax/spans';
import { NONE, type Tokens } from '../syntax/tokens';
import { PragmaFinder, type PragmaUse } from './c-pragmas';
import { portedCondition } from './guards';
import { Blocked } from './notes';
import { type AccDirective, clauseOf, isCompute, isLoop, itemsOf } from './parse';
import type { FilePort, Site } from './site';

const governsCode = (acc: AccDirective): boolean => isCompute(acc) || /^(?:loop|data|host_data|atomic)$/.test(acc.name);

/** What a macro that is just `parallel loop` can say without seeing the loop. Each use that needs more is written out. */
function plainLoop(acc: AccDirective): Line[] {
  const isPlain = acc.clauses.every(({ name }) =>
    /^(?:default|gang|worker|vector|independent|collapse|async|num_\w+|vector_length)$/.test(name),
  );
  return acc.name === 'parallel loop' && isPlain
    ? [directive('target teams distribute parallel for simd', clause('collapse', itemsOf(acc, 'collapse')))]
    : [];
}

const written = (lines: readonly Line[]): string =>
  lines.map((line) => (typeof line === 'string' ? line : directiveText(line, false))).join('\n');

/** Finds the OpenACC directives of one C or C++ file, and the statements that they govern. */
export class CSites {
  constructor(
    private readonly unit: CUnit,
    private readonly file: FilePort,
    private readonly finder = new PragmaFinder(unit),
  ) {}

  find(): void {
    const { unit, file } = this;
    const { code, directives } = unit.source;
    const uses = this.finder.usesIn(code, { from: 0, to: code.length });
    if (uses.some(({ text }) => text !== undefined))
      unit.replaceCode(code.without(uses.filter(({ text }) => text !== undefined)));
    for (const pragma of directives) {
      if (pragma.name !== 'pragma' || pragma.tokens.at(0) !== 'acc') continue;
      const place = { start: pragma.start, end: pragma.tokens.end(pragma.tokens.length - 1) };
      file.attempt(place, () =>
        this.add(file.parse(pragmaText(pragma), place), place, {
          indent: indentAt(file.text, pragma.start),
          upperCase: false,
        }),
      );
    }
    for (const use of uses) this.addUse(use, code);
    for (const definitions of unit.macros.values())
      for (const { directive: line, bodyFrom } of definitions) this.addMacro(line, bodyFrom);
  }

  private add(
    acc: AccDirective,
    place: Place,
    style: Style,
    code = this.unit.code,
    procedure = this.unit.procedureAt(place.end),
  ): Site {
    const site: Site = { ...place, directive: acc, style, procedure, steps: [], to: place.end, children: [] };
    if (acc.name.startsWith('end')) throw new Blocked('C has no `end` directives.', 'acc-malformed');
    if (governsCode(acc)) {
      const step = procedure && stepAt(procedure.body, code.start(tokenAt(code, place.end)));
      if (!step || (isLoop(acc) && step.kind !== 'loop'))
        throw new Blocked(
          `No ${isLoop(acc) ? '`for` loop' : 'statement'} follows it.`,
          step?.kind === 'plain' && this.unit.macro(code.at(tokenAt(code, place.end))) ? 'acc-macro' : 'acc-malformed',
        );
      [site.steps, site.to] = [[step], step.end];
    }
    this.file.sites.push(site);
    return site;
  }

  private addUse({ from, to, text, operator, definition, hasAlternatives }: PragmaUse, code: Tokens): void {
    const { file } = this;
    const place = { start: code.start(from), end: code.end(to - 1) };
    // A macro that holds code too is translated where it is defined.
    if (text === undefined) return;
    file.attempt(place, () => {
      const acc = file.parse(text, place);
      if (
        !operator &&
        !governsCode(acc) &&
        !this.isBuiltFromArguments(definition!.directive) &&
        !/^(?:routine|declare)$/.test(acc.name)
      )
        return;
      const chooser =
        !operator && hasAlternatives
          ? this.unit.visible.find(({ source }) => source.directives.includes(definition!.directive))
          : undefined;
      const guards =
        chooser &&
        new Conditionals(chooser.source.directives)
          .innermost(definition!.directive.start)
          ?.lines.map(({ start, end }) => portedCondition(chooser.source.text.slice(start, end)));
      const site = this.add(acc, place, {
        indent: indentAt(file.text, place.start),
        upperCase: false,
        operator,
        guards: guards?.length ? [guards] : undefined,
      });
      if (!operator && !this.isBuiltFromArguments(definition!.directive))
        site.isSaidByMacro = (lines) => !definition!.parameters && written(lines) === written(plainLoop(acc));
    });
  }

  /** Whether a macro's arguments supply the directive's name or clauses, as in `ACC(parallel loop)`. */
  private isBuiltFromArguments(line: Directive): boolean {
    const definition = this.unit.visible
      .flatMap(({ macros }) => macros.get(line.tokens.at(0)) ?? [])
      .find((one) => one.directive === line)!;
    const { tokens } = line;
    const acc = tokens.words.indexOf('acc', definition.bodyFrom);
    if (acc < 0) return !tokens.words.some((word) => /^"\s*acc\b/.test(word)) && !!definition.parameters;
    return !!definition.parameters?.some((name) => tokens.find(name, { from: acc, to: tokens.length }) !== NONE);
  }

  private addMacro(line: Directive, bodyFrom: number): void {
    const { file, unit } = this;
    const { tokens } = line;
    const body = { from: bodyFrom, to: tokens.length };
    const uses = this.finder.usesIn(tokens, body).filter(({ text }) => text !== undefined);
    if (uses.length === 0) return;
    const code = tokens.without(uses);
    const isPure = uses.length === 1 && code.words.slice(bodyFrom).every((word) => word === ';');
    const procedure = isPure
      ? undefined
      : new CProcedure(code, { name: tokens.at(0), parameters: NONE, body: { ...body, to: code.length } }, unit);
    for (const { from, to, text, operator, definition } of uses) {
      const place = { start: tokens.start(from), end: tokens.end(to - 1), stopAt: line.start };
      const style = { indent: '', upperCase: false, operator: operator ?? '_Pragma', inMacro: true };
      if (isPure && this.isBuiltFromArguments(line)) {
        file.writer.replace(place, [], style, 'compute');
        continue;
      }
      file.attempt(place, () => {
        const acc = file.parse(text!, place);
        if (!operator && (isPure || (!governsCode(acc) && !this.isBuiltFromArguments(definition!.directive)))) return;
        if (isPure && (governsCode(acc) || /^(?:routine|declare)$/.test(acc.name)))
          return file.writer.replace(place, clauseOf(acc, 'seq') ? [] : plainLoop(acc), style, 'compute');
        const site = this.addInMacro(acc, place, style, code, procedure);
        // Only `#` puts a macro's arguments into a string.
        if (!operator && definition?.parameters)
          throw new Blocked('A macro passes its arguments on to a directive.', 'acc-macro');
        file.sites.push(site);
      });
    }
  }

  private addInMacro(
    acc: AccDirective,
    place: Place,
    style: Style,
    code: Tokens,
    procedure: Procedure | undefined,
  ): Site {
    const site: Site = { ...place, directive: acc, style, procedure, steps: [], to: place.end, children: [] };
    if (!governsCode(acc)) return site;
    const step = procedure && stepAt(procedure.body, code.start(tokenAt(code, place.end)));
    const isArgument = (one: Step): boolean =>
      one.kind === 'plain' && !!one.expression && one.expression.to - one.expression.from === 1 && !one.jump;
    if (
      !step ||
      (isLoop(acc) && step.kind !== 'loop') ||
      step.descendants().some((one) => isArgument(one) || (one.kind === 'loop' && one.children.length === 0))
    ) {
      throw new Blocked(
        'The statements that it governs are not all in the macro, so their variables are out of sight.',
        'acc-macro',
      );
    }
    return { ...site, steps: [step], to: step.end };
  }
}
