// if (i >= n) return;      bool active = true;
// tile[t] = v[i];      ->  if (i >= n) active = false;  if (!pw::takes_part(active)) return;
// __syncthreads();         if (active) { tile[t] = v[i]; }
//                          sycl::group_barrier(item.get_group());
// A branch or loop that holds a barrier and whose condition varies gets a flag of its own in the same way.
import type { Region } from '../../cuda/source-file';
import { crossesConditional, insertBeforeStatement } from '../../cuda/statement-edits';
import { parseDeclaration } from '../../syntax/declarations';
import { indentAt } from '../../syntax/lines';
import type { FunctionOutline } from '../../syntax/outline';
import type { Statement } from '../../syntax/statements';
import { NONE, type Span } from '../../syntax/tokens';
import type { FilePort } from '../file-port';
import { barriersIn } from './barriers';
import type { Uniformity } from './uniformity';

const RULE = 'sycl.idle-work-items';
/** What an idle work-item must not evaluate: a read of memory, a call, a division or a change. */
const UNSAFE_WHEN_IDLE = /^(\[|->|\/|%|\+\+|--|[-+*/|&^]?=)$/;

class CannotRewrite extends Error {
  constructor(readonly at: number) {
    super();
  }
}

const isLoop = ({ kind }: Statement): boolean => kind === 'for' || kind === 'while' || kind === 'do';

class IdleRewrite {
  /** Made only if the whole function can be rewritten. */
  readonly edits: (() => void)[] = [];
  /** The first `return` that only some work-items take ahead of a barrier. */
  earlyReturn = NONE;
  private readonly region: Region;
  private readonly lastBarrier: number;
  private readonly returnFlag: string;
  private readonly barrierSet: ReadonlySet<number>;
  private readonly words: ReadonlySet<string>;
  private names = 0;

  constructor(
    private readonly port: FilePort,
    private readonly uniformity: Uniformity,
    private readonly owner: FunctionOutline,
    barriers: readonly number[],
  ) {
    this.region = uniformity.region;
    this.lastBarrier = barriers[barriers.length - 1];
    this.barrierSet = new Set(barriers);
    this.words = new Set(this.region.tokens.slice(owner.from, owner.to));
    this.returnFlag = this.freshName('active');
  }

  run(): void {
    const { statements } = this.uniformity.locals;
    const leaving = statements.find((statement) => this.earlyReturnsIn(statement, false, false).length > 0);
    if (leaving) {
      this.earlyReturn = this.earlyReturnsIn(leaving, false, false)[0].from;
      const declaration = `bool ${this.returnFlag} = true;`;
      // The flag is read after an `#if` round the return has ended.
      if (crossesConditional(this.region, { from: leaving.from, to: this.owner.to }))
        this.after({ from: this.owner.body, to: this.owner.body + 1 }, this.lineBreak(statements[0]) + declaration);
      else this.before(leaving, declaration + this.lineBreak(leaving));
    }
    this.rewriteList(statements, undefined, false);
  }

  private freshName(base: string): string {
    const name = this.names++ === 0 ? base : `${base}_${this.names}`;
    return this.words.has(name) || this.port.context.index.names.has(name) ? this.freshName(base) : name;
  }

  private lineBreak({ from }: Span): string {
    const { tokens, macro } = this.region;
    return macro ? ' ' : this.port.lineEnd + indentAt(tokens.source, tokens.start(from));
  }

  private before(span: Span, text: string): void {
    this.edits.push(() => insertBeforeStatement(this.port.edits, this.region, span, text, RULE));
  }

  private after({ to }: Span, text: string): void {
    this.edits.push(() => this.port.insertAfter(this.region, to - 1, text, RULE));
  }

  private firstBarrier({ from, to }: Span): number {
    for (let at = from; at < to; at++) if (this.barrierSet.has(at)) return at;
    return NONE;
  }

  private hasBarrier(span: Span): boolean {
    return this.firstBarrier(span) !== NONE;
  }

  private earlyReturnsIn(statement: Statement, varies: boolean, inBarrierLoop: boolean): Statement[] {
    if (statement.kind === 'simple') {
      const isEarly =
        this.region.tokens.at(statement.from) === 'return' &&
        varies &&
        (inBarrierLoop || statement.to <= this.lastBarrier);
      return isEarly && !this.region.isDead(statement.from) ? [statement] : [];
    }
    const insideVaries = varies || this.uniformity.varies(statement.head);
    const loops = inBarrierLoop || (isLoop(statement) && this.hasBarrier(statement));
    return statement.children.flatMap((child) => this.earlyReturnsIn(child, insideVaries, loops));
  }

  /** Whether a `break` or `continue` leaves the statement, or a `return` that stays one. */
  private jumpsOut(statement: Statement, caught = ''): boolean {
    const word = this.region.tokens.at(statement.from);
    if (statement.kind === 'simple') return /^(break|continue|goto)$/.test(word) && !caught.includes(word);
    const catches = isLoop(statement) ? 'break continue' : statement.kind === 'switch' ? 'break' : '';
    return statement.children.some((child) => this.jumpsOut(child, caught + catches));
  }

  /** `flag` is false in the work-items that are idle, if any can be. Returns the flag that holds afterwards. */
  private rewriteList(
    statements: readonly Statement[],
    entryFlag: string | undefined,
    inBarrierLoop: boolean,
  ): string | undefined {
    let flag = entryFlag;
    let run: Span | undefined;
    const closeRun = (): void => {
      if (run) this.after(run, ' }');
      run = undefined;
    };
    for (const statement of statements) {
      const returns = this.earlyReturnsIn(statement, false, inBarrierLoop);
      const isPlain = !this.hasBarrier(statement);
      if (isPlain && inBarrierLoop && this.jumpsOut(statement) && this.uniformity.varies(statement.head))
        throw new CannotRewrite(statement.from);
      const isGuarded = isPlain && flag && this.canSkip(statement, inBarrierLoop);
      if (!isGuarded || (run && crossesConditional(this.region, { from: run.to - 1, to: statement.to }))) closeRun();
      if (isGuarded) {
        if (!run) this.before(statement, `if (${flag}) { `);
        run = { from: run?.from ?? statement.from, to: statement.to };
      } else if (!isPlain || flag) flag = this.rewriteInside(statement, flag, inBarrierLoop, returns.length > 0);
      if (!isPlain || returns.length === 0 || (flag && !isGuarded)) continue;
      if (flag && flag !== this.returnFlag) throw new CannotRewrite(statement.from);
      const label = this.rewriteReturns(statement, returns);
      closeRun();
      this.after(statement, `${this.lineBreak(statement)}${label}if (!pw::takes_part(${this.returnFlag})) return;`);
      flag = this.returnFlag;
    }
    closeRun();
    return flag;
  }

  /** Idle work-items must still declare variables, keep uniform ones up to date and follow uniform jumps. */
  private canSkip(statement: Statement, inBarrierLoop: boolean): boolean {
    const { tokens } = this.region;
    if (
      statement.kind === 'simple' &&
      (parseDeclaration(tokens, statement) ||
        /^(;|using|return|static_assert)$/.test(tokens.at(statement.from)) ||
        tokens.at(statement.to - 1) === ':')
    )
      return false;
    if (statement.to > this.lastBarrier && !inBarrierLoop) return true;
    if (statement.kind !== 'simple' && this.uniformity.varies(statement.head)) return true;
    const changesUniform = this.uniformity
      .assignedIn(statement)
      .some((local) => local.declarator.name < statement.from && this.uniformity.isUniform(local));
    return (
      !changesUniform &&
      !this.jumpsOut(statement) &&
      (statement.kind === 'simple' || !tokens.slice(statement.from, statement.to).includes('return'))
    );
  }

  private rewriteReturns(statement: Statement, returns: readonly Statement[]): string {
    const { tokens } = this.region;
    const isLast = (target: Statement, within: Statement): boolean =>
      within === target ||
      (within.kind === 'if' ? within.children : within.kind === 'block' ? within.children.slice(-1) : []).some(
        (child) => isLast(target, child),
      );
    const label = returns.every((one) => isLast(one, statement)) ? '' : this.freshName('rejoin');
    for (const one of returns) {
      if (tokens.at(one.from + 1) !== ';') throw new CannotRewrite(one.from);
      const text = label ? `{ ${this.returnFlag} = false; goto ${label}; }` : `${this.returnFlag} = false;`;
      this.edits.push(() => this.port.replace(this.region, one, text, RULE));
    }
    return label && `${label}: `;
  }

  private rewriteInside(
    statement: Statement,
    outer: string | undefined,
    inBarrierLoop: boolean,
    hasReturns: boolean,
  ): string | undefined {
    const { kind, head, children } = statement;
    if (kind === 'simple') return (this.rewriteSimple(statement, outer), outer);
    if (kind === 'block') return this.rewriteList(children, outer, inBarrierLoop);
    if (outer && this.hasBarrier(head)) throw new CannotRewrite(head.from);
    const loops = inBarrierLoop || (isLoop(statement) && this.hasBarrier(statement));
    if (this.uniformity.varies(head)) return (this.rewriteVaryingHead(statement, outer, loops), outer);
    // Work-items that return in one round of a loop are idle from the start of the next.
    const flag = outer ?? (hasReturns && isLoop(statement) ? this.returnFlag : undefined);
    for (const child of children) this.rewriteChild(child, flag, loops);
    return outer ?? (hasReturns ? this.returnFlag : undefined);
  }

  private rewriteChild(child: Statement, flag: string | undefined, inBarrierLoop: boolean): void {
    const start = this.edits.length;
    this.rewriteList(child.kind === 'block' ? child.children : [child], flag, inBarrierLoop);
    if (child.kind === 'block' || this.edits.length === start) return;
    this.edits.splice(start, 0, () => insertBeforeStatement(this.port.edits, this.region, child, '{ ', RULE));
    this.after(child, ' }');
  }

  private rewriteVaryingHead(statement: Statement, outer: string | undefined, inBarrierLoop: boolean): void {
    const { tokens } = this.region;
    const { kind, head, children } = statement;
    const first = kind === 'for' ? tokens.find(';', head) : NONE;
    const condition =
      kind === 'for' ? { from: first + 1, to: tokens.find(';', { from: first + 1, to: head.to }) } : head;
    const isCovered =
      /^(if|for|while)$/.test(kind) &&
      children.length === 1 &&
      condition.to > condition.from &&
      !crossesConditional(this.region, statement);
    // Idle work-items run a loop's own clauses too, so those may change only the loop's own variables.
    const leaks =
      kind === 'for' &&
      this.uniformity
        .assignedIn(head)
        .some((local) => local.declarator.name < statement.from && this.isReadAfter(local.declarator.name, statement));
    const readsMemory =
      kind === 'for' &&
      [
        { from: head.from, to: first },
        { from: condition.to, to: head.to },
      ].some((clause) => tokens.find('[', clause) !== NONE);
    if (
      !isCovered ||
      leaks ||
      readsMemory ||
      this.jumpsOut(children[0]) ||
      tokens.slice(statement.from, statement.to).includes('return')
    )
      throw new CannotRewrite(statement.from);
    const flag = this.freshName('active');
    this.before(statement, `bool ${flag} = ${outer ?? 'true'};${this.lineBreak(statement)}`);
    this.edits.push(() =>
      this.port.insertBefore(this.region, condition.from, `pw::takes_part(${flag} = ${flag} && (`, RULE),
    );
    this.after(condition, '))');
    this.rewriteChild(children[0], flag, inBarrierLoop);
  }

  private isReadAfter(name: number, { to }: Span): boolean {
    const { tokens } = this.region;
    const next = tokens.slice(to, this.owner.to).indexOf(tokens.at(name));
    return next >= 0 && tokens.at(to + next + 1) !== '=';
  }

  private rewriteSimple(statement: Statement, flag: string | undefined): void {
    if (!flag) return;
    const { tokens } = this.region;
    if (this.hasBarrier(statement)) {
      if (!this.isBareBarrier(statement)) throw new CannotRewrite(statement.from);
      return;
    }
    const declaration = parseDeclaration(tokens, statement);
    if (!declaration && this.uniformity.varies(statement) && tokens.at(statement.from) !== 'return')
      throw new CannotRewrite(statement.from);
    for (const { initializer, shape } of declaration?.declarators ?? []) {
      const value = { from: initializer.from + 1, to: initializer.to };
      const isUnsafe = tokens.slice(value.from, value.to).some((word, offset) => {
        const before = value.from + offset - 1;
        return (
          UNSAFE_WHEN_IDLE.test(word) ||
          (word === '(' && tokens.isName(before)) ||
          (word === '*' && !tokens.isName(before) && !tokens.isNumber(before) && !/^[)\]]$/.test(tokens.at(before)))
        );
      });
      const isBinding = tokens.find('&', shape) !== NONE || tokens.at(value.from) === '[';
      if (!isUnsafe || isBinding || !this.uniformity.varies(value)) continue;
      const values =
        tokens.at(initializer.from) !== '='
          ? tokens.arguments(initializer.from)
          : tokens.at(value.from) === '{'
            ? tokens.arguments(value.from)
            : [value];
      for (const one of values.filter((span) => this.uniformity.varies(span))) {
        if (tokens.at(one.from) === '{') throw new CannotRewrite(one.from);
        this.edits.push(() =>
          this.port.insertBefore(this.region, one.from, `pw::if_active(${flag}, [&] { return `, RULE),
        );
        this.after(one, '; })');
      }
    }
  }

  /** A barrier and nothing else, written out or behind a macro or function that holds nothing else. */
  private isBareBarrier(statement: Statement): boolean {
    const word = this.region.tokens.at(this.firstBarrier(statement));
    if (word === '__syncthreads' || word === 'sync') return true;
    const bodies = this.port.context.device.bodies.filter(({ name }) => name === word);
    return (
      bodies.length > 0 &&
      bodies.every((body) =>
        /^[{;}()]*__syncthreads[{;}()]*$/.test(body.region.tokens.slice(body.from, body.to).join('')),
      )
    );
  }
}

export function keepIdleWorkItems(port: FilePort, region: Region, owner: FunctionOutline): void {
  const barriers = barriersIn(port, region, owner);
  if (barriers.length === 0) return;
  const rewrite = new IdleRewrite(port, port.context.uniformityOf(region, owner), owner, barriers);
  try {
    rewrite.run();
  } catch (error) {
    if (!(error instanceof CannotRewrite)) throw error;
    if (rewrite.earlyReturn === NONE) port.note('sycl-divergent-barrier', region, error.at);
    else port.stopBuild('sycl-early-return', region, rewrite.earlyReturn);
    return;
  }
  if (rewrite.edits.length > 0) port.topics.add('barriers');
  for (const edit of rewrite.edits) edit();
}
