import { remembered } from '../../lists';
import { isCFamily, languageOf } from '../languages';
import { type CSource, includedName, lexC } from '../syntax/c-lexer';
import { type MacroDefinition, type Macros, macrosOf, mergedMacros } from '../syntax/c-macros';
import { describeVariable } from '../syntax/c-variables';
import type { Declarator } from '../syntax/declarations';
import { Expander } from '../syntax/expander';
import { type FunctionOutline, type Outline, outlineOf, spanAt, type VariableOutline } from '../syntax/outline';
import { NONE, type Tokens } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import type { Project } from '../types';
import { CProcedure, type CSurroundings } from './c-procedure';
import { flatMapped, groupBy, NOTHING } from './lists';
import type { Procedure } from './model';
import { ReadFiles } from './read-files';

const DEFINITION = /\b(\w+)\s*\((?=[^;{}]{0,2000}\)\s*\{)/g;

type DeclarationKind = 'variable' | 'typedef' | 'member';

interface Declared {
  kind: DeclarationKind;
  declaration: VariableOutline;
  declarator: Declarator;
}

function onlyCalculates({ parameters, bodyFrom, directive: { tokens } }: MacroDefinition): boolean {
  const endsOperand = (at: number): boolean => at >= bodyFrom && /[\w)]$/.test(tokens.at(at));
  const isPlain = (word: string, at: number): boolean =>
    word === '*' || word === '('
      ? endsOperand(at - 1) === (word === '*')
      : tokens.isNumber(at) || !!parameters?.includes(word) || /^(?:[-+/%)?:<>]|[<>=!]=)$/.test(word);
  return !!parameters && tokens.words.every((word, at) => at < bodyFrom || isPlain(word, at));
}

function functionsNamed(name: string, units: readonly CUnit[]): readonly { unit: CUnit; one: FunctionOutline }[] {
  return flatMapped(units, (unit) =>
    unit.outline.functions.filter((one) => one.name === name).map((one) => ({ unit, one })),
  );
}

/** A C or C++ file with the project's headers that it includes. Everything is worked out on first use. */
export class CUnit implements CSurroundings {
  readonly source: CSource;
  readonly macros: Macros;
  /** The code that is analysed. A translator may first take out the macro calls that stand for directives. */
  code: Tokens;
  private outlined: Outline | undefined = undefined;
  private namedLambdas: FunctionOutline[] | undefined = undefined;
  private declarations: Map<string, Declared[]> | undefined = undefined;
  private included: readonly CUnit[] | undefined = undefined;
  private reached: CUnit[] | undefined = undefined;
  private ownExpander: Expander | undefined = undefined;
  private wholeExpander: Expander | undefined = undefined;
  private readonly procedures = new Map<FunctionOutline, CProcedure>();

  constructor(
    readonly path: string,
    text: string,
    private readonly program: CProgram,
  ) {
    this.source = lexC(text);
    this.code = this.source.code;
    this.macros = macrosOf(this.source.directives);
  }

  get outline(): Outline {
    return (this.outlined ??= outlineOf(this.code));
  }

  /** This file, then its headers. */
  get visible(): CUnit[] {
    if (this.reached) return this.reached;
    const units = new Set<CUnit>().add(this);
    units.forEach((unit) => unit.headers.forEach((header) => units.add(header)));
    return (this.reached = Array.from(units));
  }

  /** For every macro in sight. Files that get all theirs from one header share its expander. */
  get expander(): Expander {
    if (this.wholeExpander) return this.wholeExpander;
    const definers = this.visible.filter(({ macros }) => macros.size > 0);
    return (this.wholeExpander =
      definers.length === 1
        ? (definers[0].ownExpander ??= new Expander(definers[0].macros))
        : new Expander(mergedMacros(definers.map(({ macros }) => macros))));
  }

  private get headers(): readonly CUnit[] {
    const { program } = this;
    return (this.included ??= flatMapped(this.source.directives, (directive) => {
      const name = includedName(directive);
      const paths = name ? program.project.resolveInclude(this.path, name) : NOTHING;
      return paths.length > 0 ? paths.map((path) => program.unit(path)).filter((unit) => !!unit) : NOTHING;
    }));
  }

  replaceCode(code: Tokens): void {
    this.code = code;
    this.outlined = this.namedLambdas = this.declarations = undefined;
    this.procedures.clear();
  }

  procedure(outline: FunctionOutline): CProcedure {
    let procedure = this.procedures.get(outline);
    if (!procedure) {
      const { name, parameters, body, scope } = outline;
      procedure = new CProcedure(
        this.code,
        { name, owner: scope.at(-1), parameters, body: this.code.inside(body) },
        this,
      );
      this.procedures.set(outline, procedure);
    }
    return procedure;
  }

  isFormula(name: string): boolean {
    return this.expander.macros.get(name)?.every(onlyCalculates) ?? false;
  }

  readonly global = remembered((name) => this.declared(name, 'variable'));
  readonly typedef = remembered((name) => this.declared(name, 'typedef'));

  /** The lambdas that initialise variables outside every function. */
  get lambdas(): FunctionOutline[] {
    const { code } = this;
    return (this.namedLambdas ??= this.outline.variables.flatMap(
      ({ declarators: [{ name, initializer }], ...place }) => {
        const body = code.at(initializer.from + 1) === '[' ? code.find('{', initializer) : NONE;
        const parameters = code.find('(', { from: initializer.from, to: body });
        return body === NONE
          ? []
          : [{ ...place, name: code.at(name), nameIndex: name, parameters, body, templateParameters: undefined }];
      },
    ));
  }

  /** The function whose body holds a token. */
  procedureAt(index: number): Procedure | undefined {
    const outline =
      spanAt(this.outline.functions, index) ?? this.lambdas.find(({ from, to }) => from <= index && index < to);
    return outline && outline.body !== NONE && index > outline.body ? this.procedure(outline) : undefined;
  }

  readonly referencesOf = remembered((name) =>
    flatMapped(functionsNamed(name, this.visible), ({ unit: { code }, one }) =>
      one.parameters === NONE
        ? NOTHING
        : code
            .arguments(one.parameters)
            .flatMap((span, position) =>
              code.find('&', span) !== NONE && code.find('const', span) === NONE ? [position] : [],
            ),
    ),
  );

  readonly callee = remembered((name): Procedure | undefined => {
    const isDefinition = ({ one }: { one: FunctionOutline }): boolean => one.body !== NONE;
    const declared = functionsNamed(name, this.visible);
    const isElsewhere = declared.length > 0 && !declared.some(isDefinition);
    const definitions = (isElsewhere ? functionsNamed(name, this.program.unitsThatMayDefine(name)) : declared).filter(
      isDefinition,
    );
    return definitions.length === 1 ? definitions[0].unit.procedure(definitions[0].one) : undefined;
  });

  member(owner: string, name: string): Variable | undefined {
    return this.declared(name, 'member', owner) ?? this.declared(name, 'member');
  }

  private declared(name: string, kind: DeclarationKind, owner?: string): Variable | undefined {
    const { visible } = this;
    for (let at = 0; at < visible.length; at++) {
      const found = visible[at]
        .declarationsOf(name)
        .find((one) => one.kind === kind && (owner === undefined || one.declaration.scope.at(-1) === owner));
      if (!found) continue;
      const place = kind === 'member' ? 'class' : 'file';
      return describeVariable(visible[at].code, found.declaration, found.declarator, place, -1, this.typedef);
    }
    return undefined;
  }

  private declarationsOf(name: string): readonly Declared[] {
    const { code } = this;
    this.declarations ??= groupBy(
      flatMapped(this.outline.variables, (declaration) => {
        const isTypedef = code.find('typedef', declaration.specifiers) !== NONE;
        const kind = isTypedef ? 'typedef' : declaration.inClass ? 'member' : 'variable';
        return declaration.declarators.map((declarator): Declared => ({ kind, declaration, declarator }));
      }),
      ({ declarator }) => code.at(declarator.name),
    );
    return this.declarations.get(name) ?? NOTHING;
  }
}

/** The project's C and C++ files, each read once. */
export class CProgram {
  private readonly units: ReadFiles<CUnit>;
  private definers: Map<string, Set<string>> | undefined = undefined;

  constructor(readonly project: Project) {
    this.units = new ReadFiles(project, (path, text) => new CUnit(path, text, this));
  }

  unit(path: string): CUnit | undefined {
    return this.units.get(path);
  }

  unitsThatMayDefine(name: string): CUnit[] {
    if (!this.definers) {
      this.definers = new Map();
      for (const [path, text] of this.project.texts) {
        if (!isCFamily(languageOf(path))) continue;
        for (const [, defined] of text.matchAll(DEFINITION))
          this.definers.set(defined, (this.definers.get(defined) ?? new Set<string>()).add(path));
      }
    }
    return [...(this.definers.get(name) ?? [])].map((path) => this.unit(path)!);
  }

  release(path: string): void {
    this.units.release(path);
  }
}
