// The parts of an expression that change something or see such a change, in the order in which GCC evaluates them.
import { BUILT_IN_TYPES, parseDeclaration } from '../../syntax/declarations';
import { wordSet } from '../../syntax/spans';
import { NONE, type Span } from '../../syntax/tokens';
import {
  afterTemplateArguments,
  ASSIGNMENTS,
  isMemberName,
  opensArguments,
  operandStart,
  rootOf,
  steppedOperand,
  STEPS,
} from '../operands';
import type { Region } from '../source-file';
import type { Callee } from './callees';
import type { Effects } from './effects';
import { forwardsArguments, isOneOperand, mayCallWithArguments } from './macro-shapes';

export interface Step extends Span {
  /** A `count` is a `++` or `--`. A `mention` names a changed variable in a way that a copy cannot stand for. */
  kind: 'call' | 'count' | 'read' | 'mention';
  changes: readonly string[];
  reads: readonly string[];
  /** The name that a call calls. */
  callee?: number;
  /** It may not be evaluated ahead of the whole expression. */
  isFixed?: boolean;
  /** GCC passes a local variable as it is then or after all the arguments, by whether its address is ever taken. */
  isBareLocal?: boolean;
}

const CONDITIONS = wordSet('? && ||');
const UNEVALUATED = wordSet('sizeof decltype alignof typeof __typeof__ noexcept');
export const DEEPEST_NESTING = 50;

const overlap = (some: readonly string[], others: readonly string[]): boolean =>
  some.some((one) => others.includes(one));

function areDependent(one: Step, other: Step): boolean {
  return overlap(one.changes, other.changes) || overlap(one.changes, other.reads) || overlap(one.reads, other.changes);
}

/** Whether Clang, which follows the text, would swap two steps that GCC takes in this order, and it matters. */
function clash(first: Step, second: Step): boolean {
  return second.to <= first.from && first.kind !== 'mention' && areDependent(first, second);
}

function hasClash(steps: readonly Step[], counts: (first: Step, second: Step) => boolean = () => true): boolean {
  return steps.some((first, at) =>
    steps.some((second, later) => later > at && clash(first, second) && counts(first, second)),
  );
}

export class Steps {
  private all: Step[] = [];
  private changed: readonly string[] = [];
  /** The operands of `++` and `--`. */
  private readonly counted: Span[] = [];

  constructor(
    private readonly effects: Effects,
    private readonly region: Region,
    whole: Span,
  ) {
    this.addWhole(whole);
    if (this.all.length === 0) return;
    // Which reads matter is known only once the changes are.
    this.changed = [...new Set(this.all.flatMap(({ changes }) => changes))];
    this.all = [];
    this.addWhole(whole);
  }

  get needOrder(): boolean {
    return hasClash(this.all);
  }

  /** Whether the order matters between two of these arguments, and not only inside one. */
  needOrderAmong(parts: readonly Span[]): boolean {
    const partOf = (step: Step): number => parts.findIndex(({ to }) => step.from < to);
    return hasClash(this.all, (first, second) => partOf(first) !== partOf(second));
  }

  /** The steps to take ahead of the expression, in order; undefined if they cannot be. */
  toMove(): Step[] | undefined {
    const { all } = this;
    const moved: Step[] = [];
    for (let at = all.length - 1; at >= 0; at--) {
      const step = all[at];
      const overtaken = moved.filter((later) => areDependent(step, later));
      const isInClash = all.some((other, place) =>
        place > at ? clash(step, other) : step.changes.length > 0 && clash(other, step),
      );
      if (step.kind === 'mention' || (!isInClash && overtaken.length === 0)) continue;
      if (step.isFixed || (step.isBareLocal && overtaken.some(({ kind }) => kind === 'count'))) return undefined;
      moved.push(step);
    }
    return moved.reverse();
  }

  private addWhole(whole: Span): void {
    const { tokens } = this.region;
    const isLaunch = tokens.find('<<<', whole) !== NONE;
    const [first, ...others] = isLaunch ? [whole] : tokens.split(whole);
    if (first) this.addPart(first, 0);
    const known = this.all.length;
    for (const part of others) this.addPart(part, 0);
    // A later part could name what an earlier one declares or changes.
    for (const step of this.all.slice(known))
      step.isFixed ||= tokens.at(step.to - 2) !== '(' || !parseDeclaration(tokens, whole);
  }

  private addPart(part: Span, depth: number): void {
    const { tokens } = this.region;
    const first = this.all.length;
    // The first step that is conditional, or in a macro that binds to its neighbours.
    let tied = Infinity;
    for (let at = part.from; at < part.to; at++) {
      const word = tokens.at(at);
      if (CONDITIONS.has(word)) tied = Math.min(tied, this.all.length);
      // The right side comes first.
      else if (ASSIGNMENTS.has(word)) this.fix(first);
      else if (STEPS.has(word)) at = this.addCount(at, depth) - 1;
      else if (UNEVALUATED.has(word)) at = tokens.skip(at + 1) - 1;
      else if (tokens.partner(at) > at) at = this.addGroup(at, depth) - 1;
      else if (tokens.isName(at)) {
        const [known, callee] = [this.all.length, this.effects.callees.at(this.region, at)];
        at = this.addName(at, callee, depth) - 1;
        if (callee?.isMacro && this.all.length > known && !callee.bodies.every((one) => isOneOperand(one.region, one)))
          tied = Math.min(tied, known);
      }
    }
    if (tied >= this.all.length) return;
    if (depth === 0) this.fix(tied);
    else this.join(first, part);
  }

  private fix(first: number): void {
    for (const step of this.all.slice(first)) step.isFixed = true;
  }

  /** Makes one step of the latest ones, which can move only together with the span around them. */
  private join(first: number, { from, to }: Span): void {
    const steps = this.all.slice(first);
    if (steps.every(({ kind }) => kind === 'mention')) return;
    if (hasClash(steps)) return this.fix(first);
    const [changes, reads] = [steps.flatMap((one) => one.changes), steps.flatMap((one) => one.reads)];
    this.all.splice(first, steps.length, { kind: 'call', from, to, changes, reads });
  }

  /** Each of the `add` methods returns the index after what it read. */
  private addGroup(open: number, depth: number, isReversed = opensArguments(this.region, open)): number {
    const { tokens } = this.region;
    const end = tokens.skip(open);
    // A lambda's body has statements of its own.
    if (depth > DEEPEST_NESTING || (tokens.at(open) === '{' && tokens.find(';', tokens.inside(open)) !== NONE))
      return end;
    const [first, parts] = [this.all.length, tokens.arguments(open)];
    for (const part of isReversed ? parts.reverse() : parts) {
      this.addPart(part, depth + 1);
      const last = this.all.at(-1);
      if (isReversed && last?.from === part.from && last.to === part.to && this.isLocalItself(last))
        last.isBareLocal = true;
    }
    const isSequence = parts.length > 1 && tokens.at(open) === '(' && !opensArguments(this.region, open);
    if (isSequence) this.join(first, { from: open, to: end });
    return end;
  }

  private isLocalItself({ from, to }: Step): boolean {
    const name = STEPS.has(this.region.tokens.at(from)) ? from + 1 : from;
    return name === to - 1 && !!this.region.localsAt(name).resolve(name);
  }

  private addCount(at: number, depth: number): number {
    const { tokens } = this.region;
    const operand = steppedOperand(this.region, at);
    const root = rootOf(tokens, operand);
    if (root === NONE) return at + 1;
    const span = { from: Math.min(at, operand.from), to: Math.max(at + 1, operand.to) };
    if (operand.from > at) this.addPart(operand, depth + 1);
    // The operand itself is no read.
    this.all = this.all.filter(({ from, changes }) => from < operand.from || from > root || changes.length > 0);
    this.all.push({ kind: 'count', from: span.from, to: span.to, changes: [tokens.at(root)], reads: [] });
    this.counted.push(operand);
    return span.to;
  }

  private addName(at: number, callee: Callee | undefined, depth: number): number {
    const { tokens } = this.region;
    const isAssertion = tokens.at(at) === 'assert' && tokens.at(at + 1) === '(';
    if (!callee && !isAssertion) return this.addRead(at);
    const open = afterTemplateArguments(tokens, at);
    const first = this.all.length;
    const macros = callee?.isMacro ? callee.bodies.map(({ region }) => region) : [];
    const isCall = !isAssertion && macros.every(forwardsArguments);
    const to =
      tokens.at(open) === '(' ? this.addGroup(open, depth, isCall || macros.some(mayCallWithArguments)) : at + 1;
    const span = { from: operandStart(this.region, at), to };
    if (callee) this.addCall(at, callee, span);
    // Such a macro may evaluate an argument twice, or never.
    if (!isCall) this.join(first, span);
    return to;
  }

  private addCall(at: number, { bodies }: Callee, span: Span): void {
    const { tokens } = this.region;
    const changes = this.effects.changedBy(this.region, at);
    const isOwn = ({ kind, from, to, reads }: Step): boolean =>
      from >= span.from && to <= span.to && (kind === 'mention' || (kind === 'read' && overlap(reads, changes)));
    const reads = this.changed.filter(
      (name) =>
        this.all.some((step) => isOwn(step) && step.reads.includes(name)) ||
        bodies.some(({ region, from, to }) =>
          region.tokens.placesOf(name, from, to).some((use) => isOuterVariable(region, use, from)),
        ),
    );
    if (changes.length === 0 && reads.length === 0) return;
    this.all = this.all.filter((step) => !isOwn(step));
    const isDeclared = tokens.isName(span.from - 1) && operandStart(this.region, span.from - 1) < span.from;
    this.all.push({ kind: 'call', from: span.from, to: span.to, changes, reads, callee: at, isFixed: isDeclared });
  }

  private addRead(at: number): number {
    const { tokens } = this.region;
    const name = tokens.at(at);
    if (!this.changed.includes(name) || (isMemberName(tokens, at) && tokens.at(at - 2) !== 'this')) return at + 1;
    const from = operandStart(this.region, at);
    const counted = this.counted.find(
      (one) => tokens.text({ from, to: from + one.to - one.from }) === tokens.text(one),
    );
    const to = counted ? from + counted.to - counted.from : at + 1;
    const isAddress = tokens.at(from - 1) === '&' && /^[(,)]$/.test(tokens.at(from - 2));
    const isValue = !isAddress && !ASSIGNMENTS.has(tokens.at(to)) && (!!counted || this.isNumber(at));
    this.all.push({ kind: isValue ? 'read' : 'mention', from, to, changes: [], reads: [name] });
    return at + 1;
  }

  private isNumber(at: number): boolean {
    const variable = this.effects.callees.variableAt(this.region, at);
    if (!variable || /[*[]/.test(variable.tokens.text(variable.declarator.shape))) return false;
    const type = variable.tokens.at(variable.declaration.specifiers.to - 1);
    return (BUILT_IN_TYPES.has(type) && type !== 'auto') || /^(size|u?int\d+)_t$/.test(type);
  }
}

/** Whether a name in the body that starts at `body` is that of a variable from outside it. */
function isOuterVariable(region: Region, at: number, body: number): boolean {
  if (isMemberName(region.tokens, at)) return region.tokens.at(at - 2) === 'this';
  return (region.localsAt(at).resolve(at)?.declarator.name ?? NONE) < body;
}
