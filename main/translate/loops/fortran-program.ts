import { addTo, remembered } from '../../lists';
import { languageOf } from '../languages';
import type { PreprocessorLine } from '../syntax/conditionals';
import { declare, entitiesOf, includedFile, readUse, type UseStatement } from '../syntax/fortran-declarations';
import { lexFortran } from '../syntax/fortran-lexer';
import { type FortranSource, type FortranStatement, isFixedForm, readFortran } from '../syntax/fortran-statements';
import { findUnits, type FortranUnit, TYPE_WORDS } from '../syntax/fortran-units';
import { firstAfter, splitAt } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import { newVariable, ScopedNames, type Variable } from '../syntax/variables';
import type { Project } from '../types';
import { FortranMacros, includedBy, openingMacrosIn, putInOpening } from './fortran-macros';
import { FortranSteps } from './fortran-steps';
import { flatMapped, NOTHING } from './lists';
import { nameOf, type Procedure, Step } from './model';
import { ReadFiles } from './read-files';

const DEEPEST_INCLUDE = 4;
const EXTENDS = /\bextends\s*\(\s*(\w+)/i;

/** A program unit with the names that it can see. Everything is worked out on first use. */
export class FortranScope implements Procedure {
  readonly language = 'fortran';
  readonly name: string;
  private declared: Map<string, Variable> | undefined = undefined;
  private readonly uses: UseStatement[] = [];
  private readonly dummies: string[] = [];
  private readonly constructNames = new ScopedNames();
  readonly body: Step;
  private isBodyRead = false;

  constructor(
    readonly unit: FortranUnit,
    readonly file: FortranFile,
  ) {
    const { statements, text } = file.source;
    this.name = unit.name;
    this.body = new Step('block', statements[unit.from].start, statements[unit.bodyTo]?.start ?? text.length, () => {
      this.isBodyRead = true;
      const { macros } = file;
      const written = statements.slice(unit.bodyFrom, unit.bodyTo);
      const executable = macros ? written.flatMap((one) => (one.sentinel ? [] : macros.expand(one))) : written;
      return { children: new FortranSteps(executable, this, this.constructNames).all() };
    });
  }

  get parent(): FortranScope | undefined {
    return this.unit.parent && this.file.scope(this.unit.parent);
  }

  get hasImplicitLocals(): boolean {
    const forbids = this.unit.specification.some(({ word, text }) => word === 'implicit' && /\bnone\b/i.test(text));
    return !forbids && (this.parent?.hasImplicitLocals ?? true);
  }

  get parameters(): (Variable | undefined)[] {
    const { variables } = this;
    return this.dummies.map((name) => variables.get(name));
  }

  /** What this unit itself declares. */
  get variables(): Map<string, Variable> {
    if (this.declared) return this.declared;
    const variables = (this.declared = new Map<string, Variable>());
    const { header, kind, children, specification } = this.unit;
    const results = [this.name];
    if (header && kind === 'procedure') {
      const { tokens } = header;
      const open =
        tokens.words.findIndex(
          (word, at) => word === this.name && /^(?:function|subroutine)$/.test(tokens.at(at - 1)),
        ) + 1;
      if (tokens.at(open) === '(')
        this.dummies.push(...splitAt(',', tokens, tokens.inside(open)).map(({ from }) => tokens.at(from)));
      const result = tokens.find('result', { from: open, to: tokens.length });
      if (result !== NONE) results.push(tokens.at(result + 2));
    } else if (header && /^submodule/i.test(header.text)) {
      this.uses.push({ module: header.tokens.at(2), only: false, names: new Map() });
    }
    const isShared =
      kind === 'module' || specification.some(({ word, text }) => word === 'save' && text.length === word.length);
    const inner = children.filter((child) => child.kind === 'procedure' && !child.isInterface);
    const create = (name: string): Variable => {
      if (this.dummies.includes(name) || results.includes(name)) return newVariable(name, -1, 'argument');
      const isStatic = isShared || inner.some((child) => this.file.scope(child).borrows(name));
      return newVariable(name, -1, isStatic ? 'static' : 'local');
    };
    for (const name of this.dummies) variables.set(name, create(name));
    // A function's result may have its type from the header, or from its first letter.
    if (kind === 'procedure' && header?.tokens.has('function')) {
      const result = create(results.at(-1)!);
      result.type = header.tokens.words.find((word) => TYPE_WORDS.has(word)) ?? '';
      variables.set(result.name, result);
    }
    this.readSpecification(specification, this.file.path, create, 0);
    for (const included of this.file.includedInHeadOf(this.unit))
      this.readSpecification(included.units[0]?.specification ?? NOTHING, included.path, create, 1);
    return variables;
  }

  variable(name: string, offset: number): Variable | undefined {
    if (!this.isBodyRead) void this.body.children;
    return this.constructNames.find(name, offset) ?? this.visible(name);
  }

  member(owner: Variable | undefined, name: string): Variable | undefined {
    for (const type of owner ? this.typesOf(owner.type) : NOTHING) {
      const found = type.variables.get(name);
      if (found) return found;
    }
    return undefined;
  }

  /** The names in a common block, as this unit or its host gives them. */
  namesInCommon(block: string): string[] {
    const own = Array.from(this.variables.values()).filter(({ common }) => common === block);
    return own.length > 0 ? own.map(nameOf) : (this.parent?.namesInCommon(block) ?? []);
  }

  /** Whether a variable's type has an allocatable or pointer component, at any depth. */
  hasOutsideParts({ type }: Variable): boolean {
    return type !== '' && !TYPE_WORDS.has(type) && !!this.leadsOutside(type);
  }

  private readonly leadsOutside = remembered((name): boolean =>
    this.typesOf(name).some((type) =>
      Array.from(type.variables.values()).some(
        (one) => one.allocatable || (one.refers && one.shape !== 'procedure') || type.hasOutsideParts(one),
      ),
    ),
  );

  /** A derived type, then those that it extends. */
  private readonly typesOf = remembered((name): readonly FortranScope[] => {
    const type = this.search(name, (scope, its) => scope.child(its, 'type')) ?? this.file.program.type(name);
    const parent = type && EXTENDS.exec(type.unit.header!.text)?.[1].toLowerCase();
    return type ? [type, ...((parent && type.typesOf(parent)) || NOTHING)] : NOTHING;
  });

  callee(name: string): Procedure | undefined {
    const found = this.search(name, (scope, its) => scope.child(its, 'procedure'));
    return found && !found.unit.isInterface
      ? found
      : (this.file.program.procedure(found?.name ?? name, this.file) ?? found);
  }

  isFormula(name: string): boolean {
    const { preprocessor, text } = this.file.source;
    const bodies = preprocessor.flatMap(({ start, end }) => {
      const [, defined, body] = /^#\s*define\s+(\w+)\s(.*)/.exec(text.slice(start, end)) ?? [];
      return defined?.toLowerCase() === name ? [body] : [];
    });
    return bodies.length > 0 && !bodies.some((body) => /(?<![\w.])[a-z]|['"[]|\(\//i.test(body));
  }

  /** A variable of this unit, its hosts or their modules. */
  readonly visible = remembered((name) => this.search(name, (scope, its) => scope.variables.get(its)));

  /** The unit that declares a variable, and the name that it has there. */
  ownerOf(name: string): { scope: FortranScope; name: string } | undefined {
    return this.search(name, (scope, its) => (scope.variables.has(its) ? { scope, name: its } : undefined));
  }

  /** Whether this contained procedure may use its host's variable. */
  private borrows(name: string): boolean {
    const statements = this.file.source.statements.slice(this.unit.from, this.unit.to);
    return !this.variables.has(name) && statements.some(({ tokens }) => tokens.has(name));
  }

  private child(name: string, kind: FortranUnit['kind']): FortranScope | undefined {
    const unit = this.unit.children.find((one) => one.name === name && one.kind === kind);
    return unit && this.file.scope(unit);
  }

  private search<Found>(
    name: string,
    look: (scope: FortranScope, name: string) => Found | undefined,
    seen?: Set<string>,
  ): Found | undefined {
    void this.variables;
    let found = look(this, name);
    for (let at = 0; !found && at < this.uses.length; at++) {
      const { module, only, names } = this.uses[at];
      const its = names.get(name) ?? (only ? undefined : name);
      if (its === undefined || seen?.has(`${module} ${its}`)) continue;
      (seen ??= new Set()).add(`${module} ${its}`);
      found = this.file.program.module(module, this.file)?.search(its, look, seen);
    }
    return found ?? this.parent?.search(name, look, seen);
  }

  private readSpecification(
    statements: readonly FortranStatement[],
    path: string,
    create: (name: string) => Variable,
    depth: number,
  ): void {
    const { program } = this.file;
    statements.forEach((statement) => {
      const use = statement.word === 'use' && readUse(statement);
      const included = statement.word === 'include' && depth < DEEPEST_INCLUDE && includedFile(statement);
      if (use) this.uses.push(use);
      else if (!included) declare(program.entitiesOf(statement.text), this.declared!, create);
      else {
        const found = program.project.resolveInclude(path, included).at(0);
        if (found) this.readSpecification(program.file(found)?.units[0]?.specification ?? [], found, create, depth + 1);
      }
    });
  }
}

export class FortranFile {
  readonly source: FortranSource;
  readonly units: FortranUnit[];
  private readonly scopes = new Map<FortranUnit, FortranScope>();
  private definitions: FortranMacros | null | undefined = undefined;

  constructor(
    readonly path: string,
    text: string,
    readonly program: FortranProgram,
    fixedForm = isFixedForm(path, text),
  ) {
    this.source = readFortran(text, fixedForm, program.lex);
    const { openingMacros } = program;
    if (openingMacros.size > 0) for (const statement of this.source.statements) putInOpening(statement, openingMacros);
    this.units = findUnits(this.source);
  }

  /** Undefined if neither it nor a file that it includes defines any. */
  get macros(): FortranMacros | undefined {
    if (this.definitions === undefined) {
      const files = new Set<FortranFile>().add(this);
      const lines: string[] = [];
      for (const file of files) {
        for (const line of file.source.preprocessor) {
          if (line.name === 'define') lines.push(file.source.text.slice(line.start, line.end));
          else file.includedBy(line).forEach((included) => files.add(included));
        }
      }
      this.definitions = lines.length > 0 ? new FortranMacros(lines) : null;
    }
    return this.definitions ?? undefined;
  }

  /** The files that `#include` puts among a unit's declarations. */
  includedInHeadOf({ header, bodyFrom, children }: FortranUnit): readonly FortranFile[] {
    const { preprocessor, statements } = this.source;
    const first = firstAfter(preprocessor, header?.start ?? -1);
    const lines = preprocessor.slice(first, firstAfter(preprocessor, statements[bodyFrom]?.start ?? Infinity));
    const isOwn = ({ start }: PreprocessorLine): boolean =>
      !children.some(({ from, to }) => statements[from].start < start && start < statements[to - 1].start);
    return flatMapped(lines, (line) => (line.name === 'include' && isOwn(line) ? this.includedBy(line) : NOTHING));
  }

  private includedBy(line: PreprocessorLine): readonly FortranFile[] {
    const name = includedBy(line, this.source.text);
    const path = name && this.program.project.resolveInclude(this.path, name).at(0);
    const file = path && this.program.file(path);
    return file ? [file] : NOTHING;
  }

  scope(unit: FortranUnit): FortranScope {
    let scope = this.scopes.get(unit);
    if (!scope) this.scopes.set(unit, (scope = new FortranScope(unit, this)));
    return scope;
  }

  find(kind: FortranUnit['kind'], name: string): FortranScope | undefined {
    const unit = this.units.find((one) => one.kind === kind && one.name === name && (kind === 'type' || !one.parent));
    return unit && this.scope(unit);
  }
}

// These search whole projects. Each starts with its keyword and then looks back, which is several times faster.
const DEFINITIONS = {
  module: /module(?<=^[ \t]*module)[ \t]+(\w+)[ \t]*(?:!|\r?$)/gim,
  procedure: /(?:subroutine(?<=^[ \t]*(?:\w+[ \t]+)?subroutine)|function(?<=\bfunction))[ \t]+(\w+)[ \t]*\(/gim,
  type: /type(?<=^[ \t]*type)(?:[ \t]*(?:,[^\n:]*)?::|[ \t])[ \t]*(\w+)[ \t]*(?:!|\r?$)/gim,
};

/** The project's Fortran files. One is read only when a name leads to it. */
export class FortranProgram {
  private readonly files: ReadFiles<FortranFile>;
  private readonly indexes = new Map<string, Map<string, string[]>>();
  private openings: ReadonlyMap<string, string> | undefined = undefined;
  /** By a statement's text, since declarations and the heads of loops repeat often. */
  readonly lex = remembered(lexFortran);
  readonly entitiesOf = remembered((text) => entitiesOf(this.lex(text)));

  constructor(readonly project: Project) {
    this.files = new ReadFiles(project, (path, text) => new FortranFile(path, text, this));
  }

  get openingMacros(): ReadonlyMap<string, string> {
    return (this.openings ??= openingMacrosIn(this.project.texts.values()));
  }

  file(path: string): FortranFile | undefined {
    return this.files.get(path);
  }

  /** Lets go of a file that is done with, unless others may use its modules. */
  release(path: string): void {
    if (!this.files.get(path)?.units.some(({ kind }) => kind === 'module')) this.files.release(path);
  }

  module(name: string, from: FortranFile): FortranScope | undefined {
    return /^(?:openacc|omp_lib|iso_\w+)$/.test(name) ? undefined : this.definition('module', name, from);
  }

  procedure(name: string, from: FortranFile): FortranScope | undefined {
    return this.definition('procedure', name, from);
  }

  type(name: string): FortranScope | undefined {
    return this.definition('type', name);
  }

  /** Of several definitions, the one in the file or the folder that asks. */
  private definition(kind: keyof typeof DEFINITIONS, name: string, from?: FortranFile): FortranScope | undefined {
    const own = from?.find(kind, name);
    if (own) return own;
    const paths = this.index(kind).get(name) ?? [];
    const folder = from?.path.slice(0, from.path.lastIndexOf('/') + 1) ?? '';
    const path = paths.find((one) => one.startsWith(folder)) ?? paths[0];
    return path === undefined ? undefined : this.file(path)?.find(kind, name);
  }

  private index(kind: keyof typeof DEFINITIONS): Map<string, string[]> {
    if (this.indexes.has(kind)) return this.indexes.get(kind)!;
    const index = new Map<string, string[]>();
    for (const [path, text] of this.project.texts) {
      if (languageOf(path) !== 'fortran') continue;
      for (const match of text.matchAll(DEFINITIONS[kind])) {
        const name = match[1].toLowerCase();
        addTo(index, name, path);
      }
    }
    this.indexes.set(kind, index);
    return index;
  }
}
