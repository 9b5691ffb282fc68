// Where the variables go that put an expression's steps in order: ahead of its statement, or else into a block of its own.
import { parseDeclaration } from '../../syntax/declarations';
import { wordSet } from '../../syntax/spans';
import type { Statement } from '../../syntax/statements';
import { NONE, type Span } from '../../syntax/tokens';
import { ASSIGNMENTS, nameEndingAt, opensArguments, operandStart } from '../operands';
import type { Region } from '../source-file';
import { crossesConditional } from '../statement-edits';
import type { Effects } from './effects';
import { isOneOperand } from './macro-shapes';
import { statementAt } from './statement-place';
import { DEEPEST_NESTING, type Step, Steps } from './steps';

export interface Move extends Span {
  /** What the span is, and so what it needs around it. */
  place: 'statement' | 'sole statement' | 'expression';
  steps: Step[];
}

const ORDERED_BY = wordSet('; , ? : && || return throw');

/** A step under an `#if` must stay there. */
function holdsDirective({ macro, file }: Region, { from, to }: Span): boolean {
  return !macro && file.directivesAheadOf({ from: from + 1, to }).length > 0;
}

export class Plan {
  readonly moves: Move[] = [];
  /** The calls whose arguments could not be put in order. */
  readonly failures: number[] = [];
  /** All that was looked at. */
  readonly whole: Span;

  /** `call` is the outermost call around a clash. */
  constructor(
    private readonly effects: Effects,
    private readonly region: Region,
    call: Span,
  ) {
    const { statement, isSole } = statementAt(effects.callees, region, call.from);
    const owner = region.functionAt(call.from);
    const initialisers = owner && { from: region.tokens.skip(owner.parameters), to: owner.body };
    if (statement) {
      this.whole = statement.kind === 'simple' ? statement : statement.head;
      if (!this.moveAheadOf(statement, isSole)) this.order(this.whole, 0);
    } else if (initialisers && call.from >= initialisers.from) {
      this.whole = initialisers;
      this.orderInsideBrackets(initialisers, 0);
    } else {
      // Outside functions there are no blocks.
      this.whole = call;
      this.failures.push(call.from);
    }
  }

  private moveAheadOf(statement: Statement, isSole: boolean): boolean {
    const { region, whole } = this;
    const { tokens } = region;
    const runsOnce =
      statement.kind === 'simple'
        ? tokens.at(whole.to - 1) === ';' && tokens.find('static', whole) === NONE
        : /^(if|switch)$/.test(statement.kind) && tokens.find(';', whole) === NONE;
    // A macro may be used where only one statement can stand.
    const hasRoom =
      !region.macro ||
      tokens.placesOf('{', region.from, statement.from).some((at) => tokens.partner(at) >= statement.to);
    if (!runsOnce || !hasRoom || holdsDirective(region, whole) || (isSole && crossesConditional(region, statement)))
      return false;
    const steps = new Steps(this.effects, region, whole).toMove();
    if (steps)
      this.moves.push({
        from: statement.from,
        to: statement.to,
        place: isSole ? 'sole statement' : 'statement',
        steps,
      });
    return !!steps;
  }

  /** Takes apart what the language itself evaluates in order, and gives each operand a block if it needs one. */
  private order(span: Span, depth: number): void {
    const { tokens } = this.region;
    let from = span.from;
    for (let at = from; at <= span.to; at = tokens.skip(at)) {
      if (tokens.at(at) === '<<<') at = Math.max(at, tokens.find('>>>', { from: at, to: span.to }));
      else if (tokens.at(at) === '<' && tokens.at(tokens.closingAngle(at) + 1) === '(' && this.isTemplate(at))
        at = tokens.closingAngle(at);
      if (at < span.to && !ORDERED_BY.has(tokens.at(at)) && !ASSIGNMENTS.has(tokens.at(at))) continue;
      this.orderOperand({ from, to: at }, depth);
      from = at + 1;
    }
  }

  private isTemplate(angle: number): boolean {
    const { tokens } = this.region;
    return !tokens.slice(angle, tokens.closingAngle(angle)).some((word) => word !== ',' && ORDERED_BY.has(word));
  }

  private orderOperand(operand: Span, depth: number): void {
    const all = new Steps(this.effects, this.region, operand);
    if (!all.needOrder) return;
    const steps = this.canBeBlock(operand) ? all.toMove() : undefined;
    if (steps) this.moves.push({ from: operand.from, to: operand.to, place: 'expression', steps });
    else this.orderInsideBrackets(operand, depth);
  }

  private orderInsideBrackets(span: Span, depth: number): void {
    const { region } = this;
    const { tokens } = region;
    const known = this.moves.length + this.failures.length;
    for (let open = span.from; open < span.to && depth < DEEPEST_NESTING; open = tokens.skip(open)) {
      if (tokens.partner(open) < open) continue;
      const call = { from: operandStart(region, open - 1), to: tokens.skip(open) };
      if (opensArguments(region, open) && new Steps(this.effects, region, call).needOrderAmong(tokens.arguments(open)))
        this.failures.push(call.from);
      else this.order(tokens.inside(open), depth + 1);
    }
    if (this.moves.length + this.failures.length === known) this.failures.push(span.from);
  }

  /** A block gives a copy of its last expression, and binds more tightly than any operator. */
  private canBeBlock(operand: Span): boolean {
    const { region } = this;
    const { tokens } = region;
    const { from, to } = operand;
    const declarator = parseDeclaration(tokens, operand)?.declarators[0];
    const isDeclaration = (declarator && declarator.shape.from === declarator.name) || this.isLaterDeclarator(from);
    const isBraced = tokens.at(from) === '{' || tokens.at(to - 1) === '...';
    if (isDeclaration || isBraced || ASSIGNMENTS.has(tokens.at(to)) || holdsDirective(region, operand)) return false;
    const isStatement = from === this.whole.from && tokens.at(to) === ';';
    const isExposed = !!region.macro && (from === region.from || to === region.to) && !isStatement;
    const isLoose = isExposed && !isOneOperand(region, operand) && tokens.find('<<<', operand) === NONE;
    return isStatement || !(isLoose || this.mayBeObjectItself(operand));
  }

  private isLaterDeclarator(at: number): boolean {
    return !!parseDeclaration(this.region.tokens, this.whole)?.declarators.some(({ shape }) => shape.from === at);
  }

  /** Whether a copy could be told from the operand: it is an element or a reference, and more than its value may be used. */
  private mayBeObjectItself(operand: Span): boolean {
    const { region, whole } = this;
    const { tokens } = region;
    const { from, to } = operand;
    const isTested = from === whole.from && to === whole.to && tokens.at(from - 1) === '(';
    const isCopied = ASSIGNMENTS.has(tokens.at(from - 1)) && tokens.at(from - 3) !== '&';
    if (isTested || isCopied || !isOneOperand(region, { from: from + Number(tokens.at(from) === '*'), to }))
      return false;
    if (tokens.at(from) === '*' || tokens.at(to - 1) !== ')') return true;
    const name = nameEndingAt(region, tokens.partner(to - 1) - 1);
    return tokens.at(name) === 'at' || (name !== NONE && this.effects.callees.returns(region, name, /&$/));
  }
}
