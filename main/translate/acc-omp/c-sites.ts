import { CProcedure } from '../loops/c-procedure';
import type { CUnit } from '../loops/c-program';
import { joined, NOTHING } from '../loops/lists';
import { type Procedure, type Step, stepAt } from '../loops/model';
import { clause, directive, directiveText, type Line } from '../openmp/directive';
import { plainStyle, type Style } from '../openmp/layout';
import type { Place } from '../openmp/writer';
import type { Directive } from '../syntax/c-lexer';
import { Conditionals } from '../syntax/conditionals';
import { indentAt } from '../syntax/lines';
import { pragmaText } from '../openmp/host-directives';
import { tokenAt, wordSet } from '../syntax/spans';
import { NONE, type Span, type Tokens } from '../syntax/tokens';
import { PragmaFinder, type PragmaUse } from './c-pragmas';
import { portedCondition } from './guards';
import { Blocked } from './notes';
import { type AccDirective, clauseOf, itemsOf } from './parse';
import { type FilePort, govern, type Site, siteAt } from './site';
import { addTangleAhead } from './tangles';

const GOVERN_CODE = wordSet('loop data host_data atomic');
const governsCode = ({ compute, name }: AccDirective): boolean => !!compute || GOVERN_CODE.has(name);
const isDeclarative = ({ name }: AccDirective): boolean => name === 'routine' || name === 'declare';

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
  ) {}

  find(): void {
    const { unit, file } = this;
    const { code, directives } = unit.source;
    const finder = file.facts.hasPragmaOperators ? new PragmaFinder(unit) : undefined;
    const uses = finder?.directivesIn(code, { from: 0, to: code.length }) ?? NOTHING;
    const unseen = joined<Span>(uses, finder?.asidesIn(code) ?? NOTHING).toSorted(
      (one, other) => one.from - other.from,
    );
    if (unseen.length > 0) unit.replaceCode(code.without(unseen));
    directives.forEach((line) => line.name === 'pragma' && line.tokens.at(0) === 'acc' && this.addPragma(line));
    if (!finder) return;
    for (const use of uses) this.addUse(use, code);
    for (const definitions of unit.macros.values())
      for (const { directive: line, bodyFrom } of definitions) this.addMacro(line, bodyFrom, finder);
  }

  private addPragma(pragma: Directive): void {
    const { file } = this;
    const { start, tokens } = pragma;
    const place = { start, end: tokens.end(tokens.length - 1) };
    file.attempt(place, () =>
      this.add(file.parse(pragmaText(pragma), place), place, plainStyle(indentAt(file.text, start))),
    );
  }

  private add(acc: AccDirective, place: Place, style: Style): Site {
    const { unit } = this;
    const next = tokenAt(unit.code, place.end);
    const site = siteAt(place, acc, style, unit.procedureAt(next));
    if (acc.name.startsWith('end')) throw new Blocked('C has no `end` directives.', 'acc-malformed');
    if (governsCode(acc)) {
      const step = site.procedure && stepAt(site.procedure.body, unit.code.start(next));
      if (!step || (acc.isLoop && step.kind !== 'loop')) {
        addTangleAhead(place.start, unit.code.start(next), this.file);
        throw new Blocked(
          `No ${acc.isLoop ? '`for` loop' : 'statement'} follows it.`,
          step?.kind === 'plain' && unit.expander.knows(unit.code.at(next)) ? 'acc-macro' : 'acc-malformed',
        );
      }
      govern(site, [step]);
    }
    this.file.sites.push(site);
    return site;
  }

  private addUse({ from, to, text, operator, definition, hasAlternatives }: PragmaUse, code: Tokens): void {
    const { file } = this;
    const place = { start: code.start(from), end: code.end(to - 1) };
    file.attempt(place, () => {
      const acc = file.parse(text, place);
      if (!operator && !governsCode(acc) && !this.isBuiltFromArguments(definition!.directive) && !isDeclarative(acc))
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
      const style = {
        ...plainStyle(indentAt(file.text, place.start)),
        operator,
        guards: guards?.length ? [guards] : [],
      };
      const site = this.add(acc, place, style);
      if (!operator && !this.isBuiltFromArguments(definition!.directive))
        site.isSaidByMacro = (lines) => !definition!.parameters && written(lines) === written(plainLoop(acc));
    });
  }

  /** Whether a macro's arguments supply the directive's name or clauses, as in `ACC(parallel loop)`. */
  private isBuiltFromArguments(line: Directive): boolean {
    const definition = this.unit.expander.macros.get(line.tokens.at(0))!.find((one) => one.directive === line)!;
    const { tokens } = line;
    const acc = tokens.words.indexOf('acc', definition.bodyFrom);
    if (acc < 0) return !tokens.words.some((word) => /^"\s*acc\b/.test(word)) && !!definition.parameters;
    return !!definition.parameters?.some((name) => tokens.find(name, { from: acc, to: tokens.length }) !== NONE);
  }

  private addMacro(line: Directive, bodyFrom: number, finder: PragmaFinder): void {
    const { file, unit } = this;
    const { tokens } = line;
    const body = { from: bodyFrom, to: tokens.length };
    const uses = finder.directivesIn(tokens, body);
    if (uses.length === 0) return;
    const code = tokens.without(uses);
    const isPure = uses.length === 1 && code.words.slice(bodyFrom).every((word) => word === ';');
    const procedure = isPure
      ? undefined
      : new CProcedure(code, { name: tokens.at(0), parameters: NONE, body: { ...body, to: code.length } }, unit);
    for (const { from, to, text, operator, definition } of uses) {
      const place = { start: tokens.start(from), end: tokens.end(to - 1), stopAt: line.start };
      const style = { ...plainStyle(), operator: operator ?? '_Pragma', inMacro: true };
      if (isPure && this.isBuiltFromArguments(line)) {
        file.writer.replace(place, [], style, 'compute');
        continue;
      }
      file.attempt(place, () => {
        const acc = file.parse(text, place);
        if (!operator && (isPure || (!governsCode(acc) && !this.isBuiltFromArguments(definition!.directive)))) return;
        if (isPure && (governsCode(acc) || isDeclarative(acc)))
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
    const site = siteAt(place, acc, style, procedure);
    if (!governsCode(acc)) return site;
    const step = procedure && stepAt(procedure.body, code.start(tokenAt(code, place.end)));
    const isArgument = (one: Step): boolean =>
      one.kind === 'plain' && !!one.expression && one.expression.to - one.expression.from === 1 && !one.jump;
    if (
      !step ||
      (acc.isLoop && step.kind !== 'loop') ||
      step.descendants.some((one) => isArgument(one) || (one.kind === 'loop' && one.children.length === 0))
    ) {
      throw new Blocked(
        'The statements that it governs are not all in the macro, so their variables are out of sight.',
        'acc-macro',
      );
    }
    govern(site, [step]);
    return site;
  }
}
