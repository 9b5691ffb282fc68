import { addTo } from '../../lists';
import { wordsOf } from '../loops/expressions';
import { isPureIntrinsic } from '../loops/intrinsics';
import { groupBy } from '../loops/lists';
import { type Access, bindingOf, type Procedure, writes } from '../loops/model';
import { type Expression, wordSet } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import type { Program, Use } from './program';

/** One way in which a pointer or an array parameter gets its value. */
export interface Source extends Use {
  /** The variable that it comes from; none for an allocation. */
  from?: Variable;
  /** Whether it is all of that variable, rather than a part or an offset into it. */
  isWhole: boolean;
  /** The call that passes it, and the procedure that receives it. */
  binding?: { call: Access; callee: Procedure };
}

/** Library calls and statements that are done with their arguments when they return. */
const READERS = wordSet('printf fprintf fwrite memcmp print write');
const WRITERS = wordSet('memcpy memmove memset fread scanf fscanf sscanf read random_number fill fill_n copy copy_n');
const RELEASERS = wordSet('free realloc allocate deallocate move_alloc');
export const ALLOCATOR = /^(?:malloc|calloc|aligned_alloc|new)$/;

export const isVector = (variable: Variable | undefined): boolean =>
  variable?.type === 'vector' && variable.shape === 'aggregate';
export const holdsElements = (
  variable: Variable | undefined,
): variable is Variable & { shape: 'array' | 'pointer' | 'aggregate' } =>
  variable?.shape === 'array' || variable?.shape === 'pointer' || isVector(variable);

/** Whether an access is to a member that may keep its data outside the structure. */
export const leadsOn = ({ name, path, leaf }: Access): boolean =>
  path !== name && (!leaf || leaf.shape === 'pointer' || !!leaf.allocatable || !!leaf.refers || isVector(leaf));

const holds = ({ tokens, from, to }: Expression, access: Access): boolean =>
  tokens === access.tokens && from <= access.at && access.at < to;

/** Whether a C access yields an address, rather than an element. */
export function isAddress({ variable, whole, opaque, mode, subscripts, path, name }: Access): boolean {
  const rank = variable!.bounds.length + variable!.indirections;
  if (path !== name) return isVector(variable) && opaque && !path.endsWith('.size');
  return whole ? mode !== 'write' && mode !== 'update' : opaque ? mode === 'maybe' : subscripts.length < rank;
}

/** What a use does with an array's elements, or with the array as a whole. */
export type Effect = 'none' | 'reads' | 'writes' | 'reallocates';

/** Which arrays each pointer and parameter may lead to, anywhere in the program. An array is known by its first holder. */
export class Aliases {
  private readonly sources = new Map<Variable, Source[]>();
  /** Pointers that get a value from somewhere out of sight. */
  private readonly unknown = new Set<Variable>();
  private readonly effects = new Map<Access, Effect>();
  private readonly origins = new Map<Variable, Variable[]>();
  /** Arrays whose address goes where it cannot be followed. */
  private readonly escaped: ReadonlySet<Variable>;

  constructor(private readonly program: Program) {
    const handedOn: Variable[] = [];
    for (const use of program.uses) {
      const { variable, name } = use.access;
      if (!holdsElements(variable)) continue;
      const isFortran = use.procedure.language === 'fortran';
      const effect = isFortran ? this.readFortran(use) : this.readC(use);
      const isLinked = isFortran
        ? variable.refers || variable.target || variable.common
        : variable.offset === -1 && program.hiddenLinks.has(name);
      if (isLinked && (variable.shape === 'pointer' || variable.refers)) this.unknown.add(program.identity(variable));
      if (!effect || isLinked || variable.storage === 'member') handedOn.push(variable);
      this.effects.set(use.access, effect ?? 'writes');
    }
    for (const procedure of program.procedures) this.readParameters(procedure);
    this.escaped = new Set(handedOn.flatMap((variable) => this.originsOf(variable)));
  }

  sourcesOf(variable: Variable): Source[] {
    return this.sources.get(this.program.identity(variable)) ?? [];
  }

  /** The variable itself, and every one whose value may reach it. */
  originsOf(variable: Variable): Variable[] {
    const own = this.program.identity(variable);
    if (!this.origins.has(own)) {
      const found = new Set([own]);
      for (const one of found)
        for (const { from } of this.sourcesOf(one)) if (from) found.add(this.program.identity(from));
      this.origins.set(own, [...found]);
    }
    return this.origins.get(own)!;
  }

  /** Whether every value that the variable can have is accounted for. */
  isKnown(variable: Variable): boolean {
    return !this.originsOf(variable).some((one) => this.unknown.has(one) || one.storage === 'member');
  }

  hasEscaped(variable: Variable): boolean {
    return this.originsOf(variable).some((one) => this.escaped.has(one));
  }

  mayShare(one: Variable, other: Variable): boolean {
    return this.originsOf(one).some((origin) => this.originsOf(other).includes(origin));
  }

  effectOf(access: Access): Effect {
    return this.effects.get(access) ?? 'none';
  }

  private add(variable: Variable, source: Source): void {
    const own = this.program.identity(variable);
    addTo(this.sources, own, source);
  }

  /** A parameter is unknown unless every call gives it an array that can be followed. */
  private readParameters(procedure: Procedure): void {
    const calls = this.program.callsTo(procedure);
    for (const parameter of procedure.parameters.filter(holdsElements)) {
      const bound = groupBy(this.sourcesOf(parameter), ({ binding }) => binding?.call);
      if (calls.length === 0 || calls.some(({ access }) => !bound.has(access))) this.unknown.add(parameter);
    }
  }

  /** The innermost call that has the access in an argument, with the parameter that receives it. */
  private callRound({
    access,
    procedure,
  }: Use): { call: Access; actual: Expression; callee?: Procedure; parameter?: Variable } | undefined {
    const call = access.step.accesses.findLast((one) => one.arguments?.some((argument) => holds(argument, access)));
    if (!call) return undefined;
    const position = call.arguments!.findIndex((argument) => holds(argument, access));
    const callee = this.program.calleeOf({ access: call, procedure });
    return { call, callee, ...bindingOf(call.arguments![position], position, procedure, callee) };
  }

  private libraryEffect(name: string): Effect | undefined {
    return READERS.has(name) ? 'reads' : WRITERS.has(name) ? 'writes' : RELEASERS.has(name) ? 'reallocates' : undefined;
  }

  /** Undefined if the array escapes. */
  private readFortran(use: Use): Effect | undefined {
    const { access, procedure } = use;
    const own: Effect = writes(access) ? 'writes' : 'reads';
    const statement = access.step.accesses.find(({ mode, arguments: given }) => mode === 'call' && !given);
    const round = this.callRound(use);
    if (!round || round.actual.from !== access.at || isPureIntrinsic(procedure.language, round.call.name)) {
      if (statement) return this.libraryEffect(statement.name);
      return access.step.accesses.at(-1)?.variable?.refers && access.whole ? undefined : own;
    }
    const { call, actual, callee, parameter } = round;
    if (!callee) return this.libraryEffect(call.name);
    if (!holdsElements(parameter)) return own;
    const isWhole = actual.to === actual.from + 1;
    this.add(parameter, { ...use, from: access.variable, isWhole, binding: { call, callee } });
    // The compiler may pass a copy of a section, which it makes on the host.
    return isWhole ? 'none' : undefined;
  }

  /** Undefined if the array escapes. */
  private readC(use: Use): Effect | undefined {
    const { access } = use;
    const { tokens, at, whole, mode, path, name } = access;
    const variable = access.variable!;
    const own = writes(access) ? 'writes' : 'reads';
    if (access.subscripts.length > 0 && !isAddress(access)) return own;
    const round = this.callRound(use);
    const swap = access.step.accesses.find(
      (one) => one.mode === 'call' && one.name === 'swap' && !this.program.calleeOf({ ...use, access: one }),
    );
    const swapped = swap ? access.step.accesses.filter((one) => holdsElements(one.variable)) : [];
    if (swapped.length === 2 && swapped.every((one) => one.subscripts.length === 0)) {
      this.add(variable, { ...use, from: swapped.find((one) => one !== access)!.variable, isWhole: true });
      return 'none';
    }
    if (isVector(variable) && path === `${name}.size`) return 'none';
    if (isVector(variable) && (whole ? !round?.parameter?.refers : path !== name && access.subscripts.length === 0)) {
      return /\.(?:data|c?r?begin|c?r?end|front|back|at)$/.test(path) ? undefined : 'reallocates';
    }
    if (whole && writes(access) && variable.shape !== 'array' && !isVector(variable)) return this.readAssignment(use);
    if (!isAddress(access)) return own;
    if (/^(?:!|[=!]=)$/.test(tokens.at(at - 1)) || /^[=!]=$/.test(tokens.at(at + 1))) return 'none';
    if (tokens.at(at - 1) === 'delete' || tokens.at(at - 3) === 'delete') return 'reallocates';
    if (round) {
      const { call, actual, callee, parameter } = round;
      if (!callee) return this.libraryEffect(call.name);
      if (!holdsElements(parameter)) return undefined;
      this.add(parameter, {
        ...use,
        from: variable,
        isWhole: actual.to === actual.from + 1,
        binding: { call, callee },
      });
      return 'none';
    }
    const store = access.step.accesses.find((one) => one.whole && one.value && holds(one.value, access));
    if (store?.variable?.shape !== 'pointer') return undefined;
    this.add(store.variable, {
      ...use,
      from: variable,
      isWhole: mode === 'read' && store.value!.to === store.value!.from + 1,
    });
    return 'none';
  }

  private readAssignment(use: Use): Effect | undefined {
    const { variable, value, mode, step } = use.access;
    const words = value ? wordsOf(value) : [];
    if (words.some((word) => ALLOCATOR.test(word))) {
      this.add(variable!, { ...use, isWhole: true });
      return 'reallocates';
    }
    const isFollowed =
      !!value && step.accesses.every((one) => !holds(value, one) || (one.mode !== 'call' && one.path === one.name));
    const isCopy =
      isFollowed && step.accesses.some((one) => holds(value, one) && holdsElements(one.variable) && isAddress(one));
    if (!isCopy && !/^(?:NULL|nullptr|0)$/.test(words.join(''))) this.unknown.add(this.program.identity(variable!));
    // Its own address is taken, so anything may be done through it.
    return mode === 'maybe' && !value ? undefined : 'none';
  }
}
