import { isPureIntrinsic } from '../loops/intrinsics';
import { groupBy } from '../loops/lists';
import { type Access, type Procedure, type Step } from '../loops/model';
import type { Variable } from '../syntax/variables';
import { type Construct, constructsOf } from './candidates';
import type { HostFile } from './host-file';

/** An access, and the procedure that makes it. */
export interface Use {
  access: Access;
  procedure: Procedure;
}

/** Who calls and who uses what, across all files. */
export class Program {
  readonly uses: Use[] = [];
  readonly hiddenLinks: ReadonlySet<string>;
  private readonly files = new Map<Procedure, HostFile>();
  private readonly constructs = new Map<Procedure, Construct[]>();
  /** Each C file has its own record of a global. Those that files other than main programs see are one by name. */
  private readonly globals = new Map<string, Variable>();
  private readonly byVariable: Map<Variable | undefined, Use[]>;
  private readonly byCallee: Map<Procedure | undefined, Use[]>;
  private readonly procedureNames: ReadonlySet<string>;

  constructor(files: readonly HostFile[]) {
    for (const file of files) {
      for (const procedure of file.procedures) {
        this.files.set(procedure, file);
        for (const access of procedure.body.allAccesses) {
          this.uses.push({ access, procedure });
          if (!file.isMain && !file.isFortran && access.variable?.offset === -1)
            this.globals.set(access.name, access.variable);
        }
      }
    }
    this.hiddenLinks = new Set(files.flatMap(({ hiddenLinks }) => hiddenLinks));
    this.procedureNames = new Set([...this.files.keys()].map(({ name }) => name));
    this.byVariable = groupBy(this.uses, ({ access }) => access.variable && this.identity(access.variable));
    this.byCallee = groupBy(
      this.uses.filter(({ access }) => access.mode === 'call'),
      (use) => this.calleeOf(use),
    );
  }

  get procedures(): Procedure[] {
    return [...this.files.keys()];
  }

  fileOf(procedure: Procedure): HostFile {
    return this.files.get(procedure)!;
  }

  constructsOf(procedure: Procedure): Construct[] {
    if (!this.constructs.has(procedure))
      this.constructs.set(procedure, constructsOf(this.fileOf(procedure), procedure));
    return this.constructs.get(procedure)!;
  }

  identity(variable: Variable): Variable {
    return (variable.offset === -1 && variable.storage === 'static' && this.globals.get(variable.name)) || variable;
  }

  /** Whether a variable's name leads to that variable at a statement. */
  isVisible(variable: Variable, procedure: Procedure, { start }: Step): boolean {
    const found = procedure.variable(variable.name, start);
    return !!found && found.offset < start && this.identity(found) === this.identity(variable);
  }

  usesOf(variable: Variable): Use[] {
    return this.byVariable.get(this.identity(variable)) ?? [];
  }

  callsTo(procedure: Procedure): Use[] {
    return this.byCallee.get(procedure) ?? [];
  }

  /** The procedure of the project that a call surely reaches. */
  calleeOf({ access: { mode, name, path, arguments: given }, procedure }: Use): Procedure | undefined {
    if (
      mode !== 'call' ||
      path !== name ||
      !given ||
      (procedure.language === 'fortran' && isPureIntrinsic('fortran', name))
    )
      return undefined;
    const callee = procedure.callee(name);
    return callee && this.files.has(callee) ? callee : undefined;
  }

  /** Whether a call may reach the project's own code by a way that cannot be followed: a method, an overload, a pointer. */
  isIndirect(use: Use): boolean {
    const { mode, name, path, step } = use.access;
    if (mode !== 'call' || this.calleeOf(use)) return false;
    const named = path === name ? use.procedure.variable(name, step.start) : undefined;
    const isPointer =
      use.procedure.language === 'c' ? !!named : name === 'call' || named?.storage === 'argument' || !!named?.refers;
    const isLeftOut = !!use.procedure.callee(name)?.body.children.length;
    return isPointer || isLeftOut || this.procedureNames.has(name) || this.hiddenLinks.has(name);
  }

  /** These accesses, and those of everything that they call. */
  reach(accesses: readonly Access[], procedure: Procedure): Use[] {
    const uses = accesses.map((access) => ({ access, procedure }));
    const seen = new Set<Procedure>();
    for (const use of uses) {
      const callee = this.calleeOf(use);
      if (!callee || seen.has(callee)) continue;
      seen.add(callee);
      for (const access of callee.body.allAccesses) uses.push({ access, procedure: callee });
    }
    return uses;
  }
}
