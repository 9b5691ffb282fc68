import type { CSource, Directive } from './c-lexer';
import type { Span, Tokens } from './tokens';

/** A macro's value; null if it is known not to be defined; undefined if that depends on the build. */
export type MacroValues = (name: string) => number | null | undefined;

type Value = number | undefined;

const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '>', '<=', '>='], ['+', '-'], ['*']];
const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
};
const LONGEST_CONDITION = 200;

function combine(operator: string, a: Value, b: Value): Value {
  const bothKnown = a !== undefined && b !== undefined;
  if (operator === '||') return a || b ? 1 : bothKnown ? 0 : undefined;
  if (operator === '&&') return a === 0 || b === 0 ? 0 : bothKnown ? 1 : undefined;
  return bothKnown ? Number(ARITHMETIC[operator](a, b)) : undefined;
}

function isDefined(name: string, macros: MacroValues): Value {
  const value = macros(name);
  return value === undefined ? undefined : Number(value !== null);
}

const not = (value: Value): Value => (value === undefined ? undefined : Number(!value));

/** The value of an `#if` expression, or undefined if it is not known or uses a rarer operator. */
function evaluate(tokens: Tokens, span: Span, macros: MacroValues): Value {
  let at = span.from;
  const operand = (): Value => {
    const index = at;
    const word = tokens.at(index);
    at = tokens.skip(word !== '!' && tokens.isName(index) && tokens.at(index + 1) === '(' ? index + 1 : index);
    if (word === '!') return not(operand());
    if (word === '(') return evaluate(tokens, tokens.inside(index), macros);
    if (word === 'defined') return isDefined(tokens.at(at === index + 1 ? at++ : index + 2), macros);
    if (/^(0|[1-9]\d*)[uUlL]*$/.test(word)) return parseInt(word);
    const value = tokens.isName(index) ? macros(word) : undefined;
    return value === null ? 0 : value;
  };
  const level = (rank: number): Value => {
    if (rank === LEVELS.length) return operand();
    let value = level(rank + 1);
    while (at < span.to && LEVELS[rank].includes(tokens.at(at)))
      value = combine(tokens.at(at++), value, level(rank + 1));
    return value;
  };
  const value = level(0);
  return at === span.to ? value : undefined;
}

/** Whether an `#if`, `#elif` or `#else` holds; undefined if that is not known. */
export function conditionOf({ name, tokens }: Directive, macros: MacroValues): Value {
  if (name === 'else') return 1;
  if (name.endsWith('ndef')) return not(isDefined(tokens.at(0), macros));
  if (name.endsWith('def')) return isDefined(tokens.at(0), macros);
  return tokens.length > LONGEST_CONDITION ? undefined : evaluate(tokens, { from: 0, to: tokens.length }, macros);
}

/** The sorted ranges of text offsets that no compiler pass reads. `passes` gives each pass's macros. */
export function deadBranches({ directives, text }: CSource, passes: readonly MacroValues[]): Span[] {
  const dead: Span[] = [];
  const everyPass = (1 << passes.length) - 1;
  // Bit sets of passes: those that may read the current branch, and those that may still take a later one.
  const open: { reading: number; waiting: number }[] = [];
  const reading = (): number => open.at(-1)?.reading ?? everyPass;
  for (const directive of directives) {
    const opens = directive.name.startsWith('if');
    if (!opens && !/^(el|endif)/.test(directive.name)) continue;
    const wasDead = reading() === 0;
    if (opens) open.push({ reading: 0, waiting: reading() });
    const conditional = open.at(-1);
    if (directive.name === 'endif') open.pop();
    else if (conditional) {
      conditional.reading = 0;
      passes.forEach((macros, pass) => {
        const value = conditional.waiting & (1 << pass) ? conditionOf(directive, macros) : 0;
        if (value !== 0) conditional.reading |= 1 << pass;
        if (value) conditional.waiting &= ~(1 << pass);
      });
    }
    if (!wasDead && reading() === 0) dead.push({ from: directive.end, to: text.length });
    if (wasDead && reading() !== 0) dead[dead.length - 1].to = directive.start;
  }
  return dead;
}
