import { isCFamily, languageOf } from '../languages';
import { type CSource, includedName, lexC } from '../syntax/c-lexer';
import { type MacroDefinition, macrosOf } from '../syntax/c-macros';
import { describeVariable, hasSpecifier } from '../syntax/c-variables';
import { type FunctionOutline, type Outline, outlineOf, spanAt } from '../syntax/outline';
import { tokenAt } from '../syntax/spans';
import { NONE, type Tokens } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import type { Project } from '../types';
import { CProcedure, type CSurroundings } from './c-procedure';
import type { Procedure } from './model';

const DEFINITION = /\b(\w+)\s*\((?=[^;{}]{0,2000}\)\s*\{)/g;

function remembered<Value>(find: (name: string) => Value): (name: string) => Value {
  const known = new Map<string, Value>();
  return (name) => {
    if (known.has(name)) return known.get(name)!;
    // A name that is being looked up counts as unknown, which ends circular typedefs.
    known.set(name, undefined as Value);
    const value = find(name);
    known.set(name, value);
    return value;
  };
}

function onlyCalculates({ parameters, bodyFrom, directive: { tokens } }: MacroDefinition): boolean {
  const endsOperand = (at: number): boolean => at >= bodyFrom && /[\w)]$/.test(tokens.words[at]);
  const isPlain = (word: string, at: number): boolean =>
    word === '*' || word === '('
      ? endsOperand(at - 1) === (word === '*')
      : tokens.isNumber(at) || !!parameters?.includes(word) || /^(?:[-+/%)?:<>]|[<>=!]=)$/.test(word);
  return !!parameters && tokens.words.every((word, at) => at < bodyFrom || isPlain(word, at));
}

/** A C or C++ file with the project's headers that it includes. Everything is worked out on first use. */
export class CUnit implements CSurroundings {
  readonly source: CSource;
  readonly macros: Map<string, MacroDefinition[]>;
  /** The code that is analysed. A translator may first take out the macro calls that stand for directives. */
  code: Tokens;
  private outlined: Outline | undefined;
  private namedLambdas: FunctionOutline[] | undefined;
  private reached: CUnit[] | undefined;
  private expandable: Map<string, MacroDefinition | undefined> | undefined;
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
    const units = new Set<CUnit>([this]);
    for (const unit of units) {
      for (const directive of unit.source.directives) {
        const name = includedName(directive);
        for (const path of name ? this.program.project.resolveInclude(unit.path, name) : []) {
          const header = this.program.unit(path);
          if (header) units.add(header);
        }
      }
    }
    return (this.reached = [...units]);
  }

  replaceCode(code: Tokens): void {
    [this.code, this.outlined, this.namedLambdas] = [code, undefined, undefined];
    this.procedures.clear();
  }

  procedure(outline: FunctionOutline): CProcedure {
    if (!this.procedures.has(outline)) {
      const { name, parameters, body, scope, inClass } = outline;
      const owner = inClass || scope.length > 0 ? scope.at(-1) : undefined;
      this.procedures.set(
        outline,
        new CProcedure(this.code, { name, owner, parameters, body: this.code.inside(body) }, this),
      );
    }
    return this.procedures.get(outline)!;
  }

  readonly macro = (name: string): MacroDefinition | undefined => {
    if (!this.expandable) {
      this.expandable = new Map();
      for (const unit of this.visible) {
        for (const [macroName, [definition, second]] of unit.macros) {
          const { tokens } = definition.directive;
          const hasNames = tokens.words.some(
            (word, at) =>
              at >= definition.bodyFrom && tokens.isName(at) && word !== macroName && word !== word.toUpperCase(),
          );
          const isUsable = !second && !this.expandable.has(macroName) && (hasNames || definition.parameters);
          this.expandable.set(macroName, isUsable ? definition : undefined);
        }
      }
    }
    return this.expandable.get(name);
  };

  readonly isFormula = remembered((name) => {
    const definitions = this.visible.flatMap(({ macros }) => macros.get(name) ?? []);
    return definitions.length > 0 && definitions.every(onlyCalculates);
  });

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

  /** The function whose body holds an offset. */
  procedureAt(offset: number): Procedure | undefined {
    const index = tokenAt(this.code, offset);
    const outline =
      spanAt(this.outline.functions, index) ?? this.lambdas.find(({ from, to }) => from <= index && index < to);
    return outline && outline.body !== NONE && index > outline.body ? this.procedure(outline) : undefined;
  }

  readonly referencesOf = remembered((name) =>
    this.visible.flatMap(({ code, outline }) =>
      outline.functions
        .filter((one) => one.name === name && one.parameters !== NONE)
        .flatMap(({ parameters }) =>
          code
            .arguments(parameters)
            .flatMap((span, position) =>
              code.find('&', span) !== NONE && code.find('const', span) === NONE ? [position] : [],
            ),
        ),
    ),
  );

  readonly callee = remembered((name): Procedure | undefined => {
    const named = (units: CUnit[]): { unit: CUnit; one: FunctionOutline }[] =>
      units.flatMap((unit) => unit.outline.functions.filter((one) => one.name === name).map((one) => ({ unit, one })));
    const isDefinition = ({ one }: { one: FunctionOutline }): boolean => one.body !== NONE;
    const declared = named(this.visible);
    const isElsewhere = declared.length > 0 && !declared.some(isDefinition);
    const definitions = (isElsewhere ? named(this.program.unitsThatMayDefine(name)) : declared).filter(isDefinition);
    return definitions.length === 1 ? definitions[0].unit.procedure(definitions[0].one) : undefined;
  });

  member(owner: string, name: string): Variable | undefined {
    return this.declared(name, 'member', owner) ?? this.declared(name, 'member');
  }

  private declared(name: string, kind: 'variable' | 'typedef' | 'member', owner?: string): Variable | undefined {
    for (const { code, outline } of this.visible) {
      for (const declaration of outline.variables) {
        const declarator = declaration.declarators.find((one) => code.words[one.name] === name);
        if (!declarator || (owner !== undefined && declaration.scope.at(-1) !== owner)) continue;
        const found = hasSpecifier(code, declaration, 'typedef')
          ? 'typedef'
          : declaration.inClass
            ? 'member'
            : 'variable';
        if (found !== kind) continue;
        return {
          ...describeVariable(code, declaration, declarator, kind === 'member' ? 'class' : 'file', this.typedef),
          offset: -1,
        };
      }
    }
    return undefined;
  }
}

/** The project's C and C++ files, each read once. */
export class CProgram {
  private readonly units = new Map<string, CUnit>();
  private definers: Map<string, Set<string>> | undefined;

  constructor(readonly project: Project) {}

  unit(path: string): CUnit | undefined {
    const text = this.project.texts.get(path);
    if (text !== undefined && !this.units.has(path)) this.units.set(path, new CUnit(path, text, this));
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

  /** Lets go of a file that is done with, so that a large project's trees are not all held at once. */
  release(path: string): void {
    this.units.delete(path);
  }
}
