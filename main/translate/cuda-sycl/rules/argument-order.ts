// p = make_float2(rand(), rand());  ->  const auto draw_1 = rand();
//                                       const auto draw_2 = rand();
//                                       p = pw::make_float2(draw_2, draw_1);
// GCC, which compiles nvcc's host code, evaluates arguments from the last, and Clang from the first.
import type { ProjectIndex } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import { parseDeclaration } from '../../syntax/declarations';
import { indentAt } from '../../syntax/lines';
import { type FunctionOutline, spanAt } from '../../syntax/outline';
import { parseStatements, type Statement } from '../../syntax/statements';
import { NONE, type Span } from '../../syntax/tokens';
import { crossesConditional, insertBeforeStatement } from '../divergence/statement-edits';
import { ASSIGNS } from '../divergence/uniformity';
import type { Site, TokenRule } from '../file-port';
import { nameStart } from './calls';
import { drawingNames } from './drawing-names';

const RULE = 'sycl.argument-order';
/** These bound the work on one statement, in tokens and in brackets. */
const [FARTHEST_NEIGHBOUR, DEEPEST_NESTING] = [200, 50];

/** A macro whose body is one operand, so that a variable can stand for it. */
function isOneValue({ tokens, from, macro }: Region): boolean {
  return !macro || tokens.skip(from + Number(tokens.isName(from))) === tokens.length;
}

/** The calls in an expression that draw a number, in GCC's order. */
class Draws {
  readonly calls: Span[] = [];
  /** Whether each is made exactly once, so that it can be made ahead of the statement. */
  canMove = true;

  constructor(
    private readonly index: ProjectIndex,
    private readonly names: ReadonlySet<string>,
    private readonly region: Region,
    whole: Span,
  ) {
    const parts = region.tokens.split(whole);
    for (const part of parts) this.addPart(part, 0);
    // An argument could name what an earlier part declares or changes.
    if (this.calls.some(({ from, to }) => from > parts[0].to && region.tokens.at(to - 2) !== '(')) this.canMove = false;
  }

  get isInWrittenOrder(): boolean {
    return this.calls.every(({ to }, at) => at === 0 || this.calls[at - 1].to < to);
  }

  private addPart({ from, to }: Span, depth: number): void {
    const { tokens } = this.region;
    const earlier = this.calls.length;
    let isConditional = false;
    for (let at = from; at < to; at = tokens.skip(at)) {
      const [word, known] = [tokens.at(at), this.calls.length];
      if (/^(\?|&&|\|\|)$/.test(word)) isConditional = true;
      else if (ASSIGNS.test(word) && known > earlier) this.canMove = false;
      else if (this.names.has(word)) at = this.addCall(at, depth);
      else if (tokens.partner(at) > at) this.addGroup(at, depth);
      if (isConditional && this.calls.length > known) this.canMove = false;
    }
  }

  private addGroup(open: number, depth: number): void {
    const { tokens } = this.region;
    const [before, known] = [tokens.at(open - 1), this.calls.length];
    // A lambda's body has statements of its own.
    if (depth > DEEPEST_NESTING || (tokens.at(open) === '{' && tokens.find(';', tokens.inside(open)) !== NONE)) return;
    const isCall = tokens.at(open) === '(' && before !== 'return' && (tokens.isName(open - 1) || before[0] === '>');
    const parts = tokens.arguments(open);
    for (const part of isCall ? parts.reverse() : parts) this.addPart(part, depth + 1);
    if (this.calls.length > known && isCall && this.macrosNamed(before).length > 0) this.canMove = false;
  }

  /** Returns the call's last token. */
  private addCall(name: number, depth: number): number {
    const { tokens } = this.region;
    const macros = this.macrosNamed(tokens.at(name));
    const hasArguments = tokens.at(name + 1) === '(' && tokens.partner(name + 1) !== NONE;
    if (!hasArguments && macros.length === 0) return name;
    const known = this.calls.length;
    if (hasArguments) this.addGroup(name + 1, depth);
    if (this.calls.length > known || /^(\.|->)$/.test(tokens.at(name - 1)) || !macros.every(isOneValue))
      this.canMove = false;
    const to = hasArguments ? tokens.skip(name + 1) : name + 1;
    this.calls.push({ from: nameStart(this.region, name), to });
    return to - 1;
  }

  private macrosNamed(name: string): Region[] {
    return (this.index.names.get(name) ?? []).filter(({ kind }) => kind === 'macro').map(({ region }) => region);
  }
}

/** The innermost statement at a token, and whether a declaration ahead of it needs a block of its own. */
function statementAt({ region, at }: Site): { statement?: Statement; needsBraces: boolean } {
  const { tokens } = region;
  const { lambdas, statements } = region.localsAt(at);
  const lambda = lambdas.findLast(({ body, to }) => body < at && at < to);
  let siblings = lambda ? parseStatements(tokens, tokens.inside(lambda.body)) : statements;
  let [statement, isBody] = [spanAt(siblings, at), false];
  while (statement && spanAt(statement.children, at)) {
    [siblings, isBody] = [statement.children, statement.kind !== 'block'];
    statement = spanAt(siblings, at);
  }
  // A jump to a label may not pass a declaration.
  const hasLabel = siblings.some(({ to }) => tokens.at(to - 1) === ':');
  return { statement, needsBraces: isBody || (hasLabel && !!statement && !parseDeclaration(tokens, statement)) };
}

/** The number in the name of each function's latest variable. */
const lastNumbers = new WeakMap<FunctionOutline, number>();

function freshName({ tokens }: Region, owner: FunctionOutline): string {
  let number = (lastNumbers.get(owner) ?? 0) + 1;
  while (tokens.has(`draw_${number}`)) number++;
  lastNumbers.set(owner, number);
  return `draw_${number}`;
}

function drawAhead(
  { port, region }: Site,
  owner: FunctionOutline,
  statement: Span,
  calls: Span[],
  needsBraces: boolean,
): void {
  const { tokens } = region;
  const declarations = calls.map((call) => {
    const name = freshName(region, owner);
    port.replace(region, call, name, RULE);
    return () =>
      `const auto ${name} = ${tokens.at(call.from)}${port.render(region, { ...call, from: call.from + 1 })};`;
  });
  const gap = needsBraces ? ' ' : port.lineEnd + indentAt(tokens.source, tokens.start(statement.from));
  if (needsBraces) port.insertAfter(region, statement.to - 1, ' }', RULE);
  // A launch inserts text at the statement's start too, which must come after this.
  port.afterNames.unshift(() => {
    const text = declarations.map((declare) => declare() + gap).join('');
    insertBeforeStatement(port, region, statement, needsBraces ? `{ ${text}` : text, RULE);
  });
}

function hasLaterDraw({ region: { tokens }, at }: Site, names: ReadonlySet<string>): boolean {
  for (let next = at + 1; next < at + FARTHEST_NEIGHBOUR && tokens.at(next) !== ';'; next++)
    if (names.has(tokens.at(next))) return true;
  return false;
}

function keepOrder(site: Site, names: ReadonlySet<string>): void {
  const { port, region, at } = site;
  const { tokens } = region;
  if (!hasLaterDraw(site, names) || port.context.device.contains(region, at) || region.isDead(at)) return;
  const { statement, needsBraces } = statementAt(site);
  const whole = statement ? (statement.kind === 'simple' ? statement : statement.head) : undefined;
  if (!whole || port.isRepeat(`${RULE} ${tokens.start(whole.from)}`)) return;
  const draws = new Draws(port.context.index, names, region, whole);
  if (draws.isInWrittenOrder) return;
  const owner = region.functionAt(at);
  const hasPlace =
    whole === statement &&
    !region.macro &&
    !port.context.cFiles.has(port.file) &&
    tokens.at(whole.to - 1) === ';' &&
    tokens.find('static', whole) === NONE &&
    !crossesConditional(region, whole);
  if (owner && hasPlace && draws.canMove) drawAhead(site, owner, whole, draws.calls, needsBraces);
  else port.note('sycl-argument-order', region, at);
}

export function argumentOrderRules(index: ProjectIndex): [string, TokenRule][] {
  const names = drawingNames(index);
  const rule: TokenRule = (site) => keepOrder(site, names);
  return [...names].map((name) => [name, rule]);
}
