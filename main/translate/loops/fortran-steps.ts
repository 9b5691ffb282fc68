import { declare, entitiesOf } from '../syntax/fortran-declarations';
import type { FortranStatement } from '../syntax/fortran-statements';
import { assignmentOperator } from '../syntax/fortran-units';
import { type Expression, spelling, splitAt, wordSet } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import { newVariable, type ScopedNames, type Variable } from '../syntax/variables';
import { insideOf } from './expressions';
import { FortranAccesses } from './fortran-accesses';
import { NOTHING } from './lists';
import {
  type Access,
  type Jump,
  NO_CONTENTS,
  type Procedure,
  type Range,
  Step,
  type StepKind,
  strideFrom,
} from './model';

const CONSTRUCT_NAME = /^([a-z]\w*)\s*:(?!:)\s*/i;
const CLOSES =
  /^(?:end\s*(?:do|if|select|where|forall|block|associate)\b(?!\s*=)|else\s*(?:$|if\s*\(|where\b|\w+$)|case\s*(?:\(|default\b)|(?:type|class|rank)\s+(?:is|default)\b)/i;
const DEEPEST_NESTING = 200;
const OPENS_CONSTRUCT = /^(?:do\d*\w?|dowhile|if|select\w*|where|forall|block|associate)$/;
const JUMPS = new Map<string, Jump['kind']>([
  ['exit', 'break'],
  ['cycle', 'continue'],
  ['return', 'return'],
  ['goto', 'goto'],
  ['go', 'goto'],
]);
const NO_EFFECT = wordSet('continue format data');

function rangeOf({ tokens, from, to }: Expression, separator: string): Range | undefined {
  const limits = splitAt(separator, tokens, { from: from + 2, to });
  if (tokens.at(from + 1) !== '=' || limits.length < 2) return undefined;
  const stride = limits.length > 2 ? strideFrom(Number(spelling(limits[2]))) : 1;
  return { variable: tokens.at(from), first: limits[0], bound: limits[1], inclusive: true, stride };
}

/** Nothing can be put between the statements that one macro stands for, so they make one block. */
function withMacrosInBlocks(steps: readonly Step[]): Step[] {
  const runs: Step[][] = [];
  for (const step of steps) {
    if (runs.length > 0 && step.start < runs.at(-1)!.at(-1)!.end) runs.at(-1)!.push(step);
    else runs.push([step]);
  }
  return runs.map((run) => {
    if (run.length === 1 && !run[0].inline) return run[0];
    for (const step of run) step.inline = true;
    return Object.assign(new Step('block', run[0].start, run.at(-1)!.end, { children: run }), { names: run[0].names });
  });
}

/** Builds the tree of a run of executable statements. */
export class FortranSteps {
  private at = 0;
  /** The last statement that was taken, which may end several labelled loops. */
  private last: FortranStatement | undefined = undefined;
  private depth = 0;
  private readonly statements: FortranStatement[];

  constructor(
    statements: readonly FortranStatement[],
    private readonly procedure: Procedure,
    private readonly names: ScopedNames,
  ) {
    this.statements = statements.filter(({ sentinel, text }) => !sentinel && text);
  }

  all(): Step[] {
    const steps = this.sequence();
    // An `end do` whose `do` is in another `#if` branch.
    while (this.at < this.statements.length) {
      this.take();
      for (const step of this.sequence()) steps.push(step);
    }
    return steps;
  }

  private take(): FortranStatement {
    return (this.last = this.statements[this.at++]);
  }

  private sequence(label?: string): Step[] {
    const steps: Step[] = [];
    while (this.at < this.statements.length && !this.closes()) {
      const { isExpanded, start } = this.statements[this.at];
      const isLater = isExpanded && start === this.last?.start;
      const step = this.step();
      // A statement that its macro call holds whole must not be written out in that call's place.
      step.inline = isLater || (isExpanded && start === this.last!.start && step.kind !== 'loop');
      steps.push(step);
      if (label && Number(this.last!.label) === Number(label)) break;
    }
    return steps.some(({ inline }) => inline) ? withMacrosInBlocks(steps) : steps;
  }

  private closes(): boolean {
    const next = this.statements[this.at];
    const { word } = next;
    return CLOSES.test(next.text) && ((word[0] !== 'c' && word[0] !== 'r') || assignmentOperator(next) < 0);
  }

  private block(start: number, label?: string): Step {
    this.depth++;
    const steps = this.sequence(label);
    this.depth--;
    return new Step('block', start, Math.max(start, this.last!.end), { children: steps });
  }

  private step(): Step {
    const statement = this.take();
    const name = statement.text.includes(':') && CONSTRUCT_NAME.test(statement.text) ? statement.word : undefined;
    const word = name ? statement.tokens.at(2) : statement.word;
    const step =
      (this.depth < DEEPEST_NESTING && this.construct(statement, word, name ? 2 : 0)) || this.plain(statement, 0, word);
    if (name || statement.label) (step.names ??= []).push(name ?? '', `${Number(statement.label)}`);
    return step;
  }

  private construct(statement: FortranStatement, word: string, from: number): Step | undefined {
    if (!OPENS_CONSTRUCT.test(word) || assignmentOperator(statement, from) >= 0) return undefined;
    const { tokens } = statement;
    if (word.startsWith('do')) return this.loop(statement, from);
    if (word === 'block' || word === 'associate') return this.scope(statement, from);
    const open = tokens.find('(', { from, to: tokens.length });
    const head = insideOf(tokens, open);
    const after = tokens.skip(open);
    const kind = word === 'forall' ? 'repeat' : 'branch';
    if (open === NONE) return undefined;
    if (after < tokens.length && !(tokens.at(after) === 'then' && after + 1 === tokens.length)) {
      const child = this.plain(statement, after, tokens.at(after));
      child.inline = true;
      return this.compound(kind, statement, [child], [head]);
    }
    const heads = [head];
    const sides = word.startsWith('select') ? [] : [this.block(statement.end)];
    let exhaustive = false;
    while (this.at < this.statements.length && !this.statements[this.at].word.startsWith('end') && this.closes()) {
      const side = this.take();
      const condition = side.tokens.find('(', { from: 0, to: side.tokens.length });
      if (condition === NONE) exhaustive = word !== 'where';
      else heads.push(insideOf(side.tokens, condition));
      sides.push(this.block(side.end));
    }
    const step = this.compound(kind, statement, sides, heads, this.close());
    step.exhaustive = exhaustive;
    return step;
  }

  /** Takes the `end` statement of a construct, and returns its label. */
  private close(): string | undefined {
    return (this.at < this.statements.length && this.take().label) || undefined;
  }

  private compound(
    kind: StepKind,
    { start }: FortranStatement,
    children: Step[],
    heads: Expression[],
    label?: string,
  ): Step {
    const step = new Step(
      kind,
      start,
      this.last!.end,
      { children },
      (own) => heads.reduce((found, head) => found.head(head), new FortranAccesses(own, this.procedure)).all,
    );
    step.expression = heads[0];
    if (label) step.names = [`${Number(label)}`];
    return step;
  }

  private loop(statement: FortranStatement, from: number): Step {
    const { tokens } = statement;
    const label = tokens.isNumber(from + 1) ? tokens.at(from + 1) : undefined;
    let at = from + (label ? 2 : 1);
    if (tokens.at(at) === ',') at++;
    const body = this.block(statement.end, label);
    const endLabel = label && Number(this.last!.label) === Number(label) ? undefined : this.close();
    if (endLabel) body.names = [`${Number(endLabel)}`];
    const head = { tokens, from: at, to: tokens.length };
    if (tokens.at(at) !== 'concurrent' || tokens.at(at + 1) !== '(') {
      const range = rangeOf(head, ',');
      if (range) return this.counted(statement, body, range, head);
      return this.compound('repeat', statement, [body], [{ ...head, from: tokens.at(at) === 'while' ? at + 1 : at }]);
    }
    const inside = tokens.inside(at + 1);
    const controls = splitAt(',', tokens, {
      from: Math.max(inside.from, tokens.find('::', inside) + 1),
      to: inside.to,
    });
    const loop = controls.reduceRight((inner, control) => {
      const range = rangeOf(control, ':');
      const outer = range
        ? this.counted(statement, inner, range, control)
        : this.compound('branch', statement, [inner], [control]);
      return Object.assign(outer, { inline: control !== controls[0] });
    }, body);
    loop.concurrent = {
      head: statement,
      last: this.last!,
      controls,
      locality: { ...head, from: tokens.skip(at + 1) },
    };
    return loop;
  }

  private counted({ start }: FortranStatement, body: Step, range: Range, { tokens, from, to }: Expression): Step {
    const read = (own: Step): readonly Access[] =>
      new FortranAccesses(own, this.procedure)
        .read({ tokens, from: from + 2, to })
        .store({ tokens, from, to: from + 1 }, 'write').all;
    return new Step('loop', start, this.last!.end, { children: [body], range }, read);
  }

  /** `block` or `associate`. Names are added ahead of the body's, so that inner ones win. */
  private scope(statement: FortranStatement, from: number): Step {
    const { tokens, start } = statement;
    const variables = new Map<string, Variable>();
    const create = (name: string): Variable => newVariable(name, start, 'local');
    const selectors = splitAt(',', tokens, tokens.inside(from + 1)).map((pair) => ({ ...pair, from: pair.from + 2 }));
    for (const selector of selectors) {
      const parts = splitAt('%', tokens, selector);
      const isPath = parts.length > 0 && parts.every((part) => part.to === part.from + 1);
      const selected = parts
        .slice(1)
        .reduce(
          (owner, part) => this.procedure.member(owner, tokens.at(part.from)),
          this.procedure.variable(tokens.at(selector.from), start),
        );
      const name = tokens.at(selector.from - 2);
      const described = isPath && selected ? selected : { ...create(name), shape: 'unknown' as const };
      variables.set(name, { ...described, name, offset: start, storage: 'argument', refers: true, allocatable: false });
    }
    while (selectors.length === 0 && this.statements[this.at]?.text.includes('::'))
      declare(entitiesOf(this.take().tokens), variables, create);
    const scopes = [...variables.values()].map((variable) => this.names.add(variable, start, Infinity));
    const body = this.block(statement.end);
    const step = this.compound('branch', statement, [body], selectors, this.close());
    for (const scope of scopes) scope.to = step.end;
    return Object.assign(step, { exhaustive: true, expression: undefined });
  }

  private plain(statement: FortranStatement, from: number, word: string): Step {
    const step = new Step('plain', statement.start, statement.end, NO_CONTENTS, (own) =>
      this.accesses(statement, from, own),
    );
    const jump = JUMPS.get(word);
    if (jump && assignmentOperator(statement, from) < 0) {
      const to = statement.tokens.at(from + (word === 'go' ? 2 : 1));
      step.jump = { kind: jump, to: jump === 'goto' ? `${Number(to)}` : to || undefined };
    }
    return step;
  }

  private accesses(statement: FortranStatement, from: number, step: Step): readonly Access[] {
    const { tokens } = statement;
    const found = new FortranAccesses(step, this.procedure);
    const operator = assignmentOperator(statement, from);
    const rest = { tokens, from: Math.max(operator, from) + 1, to: tokens.length };
    const word = tokens.at(from);
    if (operator >= 0) {
      step.expression = { tokens, from, to: tokens.length };
      return found.read(rest).store({ tokens, from, to: operator }, 'write', rest).all;
    }
    if (step.jump || NO_EFFECT.has(word)) return NOTHING;
    if (word !== 'call' || tokens.find('%', rest) !== NONE)
      return found.effect({ tokens, from, to: tokens.length }).read(rest).all;
    found.call(rest, true);
    return found.all;
  }
}
