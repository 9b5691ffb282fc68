import { remembered } from '../../lists';
import { declare, includedFile, readUse, type UseStatement } from '../syntax/fortran-declarations';
import type { FortranStatement } from '../syntax/fortran-statements';
import { type FortranUnit, TYPE_WORDS } from '../syntax/fortran-units';
import { splitAt } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import { newVariable, ScopedNames, type Variable } from '../syntax/variables';
import type { FortranFile } from './fortran-program';
import { FortranSteps } from './fortran-steps';
import { NOTHING } from './lists';
import { nameOf, type Procedure, Step } from './model';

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
