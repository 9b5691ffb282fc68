import { ASSIGNMENTS, STEPS } from '../../cuda/operands';
import type { DeviceBody } from '../../cuda/device-code';
import { Space } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import type { Local, Locals } from '../../syntax/locals';
import type { FunctionOutline } from '../../syntax/outline';
import type { Statement } from '../../syntax/statements';
import { NONE, type Span } from '../../syntax/tokens';
import type { PortContext } from '../context';

/** Words whose value differs between the work-items of a group. */
export const VARYING_WORDS =
  'threadIdx thread_rank thread_index meta_group_rank asm __activemask __ballot_sync __any_sync __all_sync'
    .split(' ')
    .concat(
      ['Add', 'Sub', 'Inc', 'Dec', 'Exch', 'CAS', 'Min', 'Max', 'And', 'Or', 'Xor'].map(
        (operation) => `atomic${operation}`,
      ),
    );

const SAME_FOR_ALL = /^(__syncthreads_\w+|sizeof)$/;
/** How many callers deep a parameter is followed before it counts as varying. */
const DEEPEST_CALLER = 4;

/** Which of a device function's variables may differ between the work-items of a group. */
export class Uniformity {
  readonly locals: Locals;
  private readonly varying = new Set<Local>();

  constructor(
    private readonly context: PortContext,
    readonly region: Region,
    private readonly owner: FunctionOutline,
    depth = 0,
  ) {
    this.locals = region.localsOf(owner);
    if (!(context.index.spaceOf(region, owner) & Space.kernel)) this.addVaryingParameters(depth);
    for (let known = -1; known !== this.varying.size;) {
      known = this.varying.size;
      for (const statement of this.locals.statements) this.visit(statement, NONE);
    }
  }

  varies({ from, to }: Span): boolean {
    const { tokens } = this.region;
    for (let at = from; at < to; at++) {
      if (!tokens.isName(at)) continue;
      if (SAME_FOR_ALL.test(tokens.at(at))) at = tokens.skip(at + 1) - 1;
      else if (this.isVaryingName(at)) return true;
    }
    return false;
  }

  /** The private variables that a span changes, as opposed to the memory that they point at. */
  assignedIn({ from, to }: Span): Local[] {
    const { tokens } = this.region;
    const assigned: Local[] = [];
    for (let at = from; at < to; at++) {
      const local = tokens.isName(at) && !/^(\.|->)$/.test(tokens.at(at - 1)) && this.locals.resolve(at);
      if (!local || this.isShared(local)) continue;
      const isPointer = tokens.find('*', local.declarator.shape) !== NONE;
      let next = at + 1;
      while (!isPointer && /^[.[]$/.test(tokens.at(next)))
        next = tokens.at(next) === '.' ? next + 2 : tokens.skip(next);
      const isThroughPointer =
        isPointer && tokens.at(at - 1) === '*' && local.declarator.name !== at && !STEPS.has(tokens.at(next));
      const isLent = tokens.at(at - 1) === '&' && /^[(,]$/.test(tokens.at(at - 2)) && !isPointer;
      const isWritten = ASSIGNMENTS.has(tokens.at(next)) || STEPS.has(tokens.at(next)) || STEPS.has(tokens.at(at - 1));
      if (local.declarator.name === at || isLent || (isWritten && !isThroughPointer)) assigned.push(local);
    }
    return assigned;
  }

  isUniform(local: Local): boolean {
    return !this.varying.has(local);
  }

  isShared({ declaration: { specifiers } }: Local): boolean {
    return this.region.tokens
      .slice(specifiers.from, specifiers.to)
      .some((word) => this.context.variables.qualifierOf(word) === '__shared__');
  }

  private isVaryingName(at: number): boolean {
    const { tokens } = this.region;
    const isMember = /^(\.|->)$/.test(tokens.at(at - 1));
    const local = !isMember && this.locals.resolve(at);
    if (local) return this.varying.has(local);
    return this.context.varyingNames.has(tokens.at(at)) && (!isMember || tokens.at(at + 1) === '(');
  }

  /** `branch` is where the innermost statement starts whose condition varies; NONE if there is none. */
  private visit(statement: Statement, branch: number): void {
    const { kind, head, children } = statement;
    if (kind === 'simple') return this.spread(statement, branch);
    const headVaries = this.varies(head);
    this.spread(head, headVaries ? statement.from : branch);
    for (const child of children) this.visit(child, headVaries ? statement.from : branch);
  }

  private spread(span: Span, branch: number): void {
    for (const part of this.region.tokens.split(span)) {
      const partVaries = this.varies(part);
      // A variable from outside a varying branch is changed by only some work-items.
      for (const local of this.assignedIn(part))
        if (partVaries || local.declarator.name < branch) this.varying.add(local);
    }
  }

  private addVaryingParameters(depth: number): void {
    const parameters = [...this.locals.byName.values()]
      .flat()
      .filter(({ isParameter, declarator }) => isParameter && declarator.name < this.owner.body);
    const spans = this.region.tokens.arguments(this.owner.parameters);
    const varyingAt = new Set<number>();
    for (const caller of this.context.device.bodiesMentioning(this.owner.name)) {
      if (caller.owner === this.owner) continue;
      const theirs =
        caller.owner && depth < DEEPEST_CALLER
          ? this.context.uniformityOf(caller.region, caller.owner, depth + 1)
          : undefined;
      for (const call of this.callsIn(caller))
        call.forEach((argument, position) => (theirs?.varies(argument) ?? true) && varyingAt.add(position));
    }
    for (const local of parameters)
      if (varyingAt.has(spans.findIndex(({ to }) => local.declarator.name < to))) this.varying.add(local);
  }

  private callsIn({ region: { tokens }, from, to }: DeviceBody): Span[][] {
    const calls: Span[][] = [];
    for (let at = from; at < to; at++) {
      if (tokens.at(at) !== this.owner.name) continue;
      const open = tokens.at(at + 1) === '<' ? tokens.closingAngle(at + 1) + 1 : at + 1;
      if (tokens.at(open) === '(') calls.push(tokens.arguments(open));
    }
    return calls;
  }
}
