import { type Expression, mentions, spelling, splitAt, withoutParentheses, wordSet } from '../syntax/spans';
import { wordsOf } from './expressions';
import { type Access, statementsOf, type Step } from './model';

/** Binary operators from the loosest to the tightest, in both languages. */
const LEVELS = [
  '? ,',
  '.eqv. .neqv.',
  '|| .or.',
  '&& .and.',
  '|',
  '^',
  '&',
  '== != /= < > <= >= .eq. .ne. .lt. .gt. .le. .ge.',
  '<< >>',
  '+ -',
  '* / %',
].map(wordSet);
const REDUCES = wordSet('+ * & | ^ && || .and. .or. .eqv. .neqv.');
const GREATER = wordSet('> >= .gt. .ge.');
const LESS = wordSet('< <= .lt. .le.');
const INTEGER_TYPE = /^(?:u?int|long(?! double)|short|unsigned|size_t)/;
const REAL_TYPE = /float|double|real/;
const GIVES_INTEGER = wordSet('== != int long nint floor ceiling lround');

interface Chain {
  operands: Expression[];
  /** The operator ahead of each operand but the first. */
  operators: string[];
}

/** Splits an expression at its loosest operators. */
function chainOf(expression: Expression, isFortran: boolean): Chain {
  const { tokens, from, to } = withoutParentheses(expression);
  for (const level of LEVELS) {
    const chain: Chain = { operands: [], operators: [] };
    let start = from;
    for (let at = tokens.skip(from); at < to; at = tokens.skip(at)) {
      const word = tokens.at(at);
      if (
        !level.has(word) ||
        (isFortran && word === '%') ||
        !/[\w)\]]$|^\.(?:true|false)|\d\.$/.test(tokens.at(at - 1))
      )
        continue;
      chain.operands.push({ tokens, from: start, to: at });
      chain.operators.push(word);
      start = at + 1;
    }
    if (start > from) return { operands: [...chain.operands, { tokens, from: start, to }], operators: chain.operators };
  }
  return { operands: [{ tokens, from, to }], operators: [] };
}

const same = (one: Expression, other: Expression): boolean =>
  spelling(withoutParentheses(one)) === spelling(withoutParentheses(other));
const isJust = (expression: Expression, name: string): boolean => spelling(withoutParentheses(expression)) === name;

/** The position of the one operand that is `name`, if no other mentions it; else -1. */
function soleOperand(operands: Expression[], name: string): number {
  const using = operands.filter((operand) => mentions(operand, name));
  return using.length === 1 && isJust(using[0], name) ? operands.indexOf(using[0]) : -1;
}

/** `max` or `min`, if choosing `chosen` when the condition holds, and the other operand when not, is that. */
function extremum(condition: Expression, chosen: Expression, name: string, isFortran: boolean): string | undefined {
  const { operands, operators } = chainOf(condition, isFortran);
  if (
    operands.length !== 2 ||
    soleOperand(operands, name) < 0 ||
    !(GREATER.has(operators[0]) || LESS.has(operators[0]))
  )
    return undefined;
  const side = operands.findIndex((operand) => same(operand, chosen));
  return side < 0 ? undefined : GREATER.has(operators[0]) === (side === 0) ? 'max' : 'min';
}

function operatorOfValue(value: Expression, name: string, isFortran: boolean): string | undefined {
  const { tokens, from, to } = withoutParentheses(value);
  const { operands, operators } = chainOf(value, isFortran);
  if (operators[0] === '?') {
    const [chosen, other] = splitAt(':', tokens, operands[1]);
    const compared = chainOf(operands[0], isFortran).operands;
    const isChoice = other && !same(chosen, other) && compared.some((operand) => same(operand, other));
    return isChoice ? extremum(operands[0], chosen, name, isFortran) : undefined;
  }
  if (operators.length === 0) {
    const open = tokens.at(from + 1) === '::' ? from + 3 : from + 1;
    const called = /^[fad]?(max|min)[fl01]?$|^(iand|ior|ieor)$/.exec(tokens.at(open - 1));
    const isCall = called && tokens.partner(open) === to - 1;
    return isCall && soleOperand(splitAt(',', tokens, tokens.inside(open)), name) >= 0
      ? (called[1] ?? called[2])
      : undefined;
  }
  const position = soleOperand(operands, name);
  if (position < 0) return undefined;
  if (operators.every((one) => one === '+' || one === '-')) return operators[position - 1] === '-' ? undefined : '+';
  return REDUCES.has(operators[0]) && operators.every((one) => one === operators[0]) ? operators[0] : undefined;
}

/** The operator with which one statement folds a value into the scalar. */
function operatorOf(step: Step, name: string, isFortran: boolean): string | undefined {
  if (!step.expression) return undefined;
  const { tokens, to } = step.expression;
  let { from } = step.expression;
  while (tokens.at(from + 1) === '::') from += 2;
  if (step.kind === 'branch') {
    const [only, second] = statementsOf(step.children);
    const stored = only && !second && only.kind === 'plain' ? only.accesses.at(-1) : undefined;
    const isUpdate = stored?.name === name && stored.value && !mentions(stored.value, name);
    return isUpdate ? extremum(step.expression, stored.value!, name, isFortran) : undefined;
  }
  const value = { tokens, from: from + 2, to };
  const operator = tokens.at(from + 1);
  if (to - from === 2) return /^(?:\+\+|--)$/.test(operator) || /^(?:\+\+|--)$/.test(tokens.at(from)) ? '+' : undefined;
  if (step.kind !== 'plain' || tokens.at(from) !== name) return undefined;
  if (operator === '=') return operatorOfValue(value, name, isFortran);
  return /^[-+*&|^]=$/.test(operator) && !mentions(value, name) ? operator[0].replace('-', '+') : undefined;
}

/** Whether an integer takes in a floating-point term. It is then cut short at each step, so the order matters. */
function truncates({ expression, accesses }: Step, total: Access): boolean {
  if (!expression || !INTEGER_TYPE.test(total.variable?.type ?? '')) return false;
  const words = wordsOf(expression);
  const hasReal =
    accesses.some(({ leaf }) => REAL_TYPE.test(leaf?.type ?? '')) ||
    words.some((word) => /^\d*\.\d|^\d+\.$/.test(word));
  return hasReal && !words.some((word) => GIVES_INTEGER.has(word) || GREATER.has(word) || LESS.has(word));
}

/** The operator of a reduction, if these accesses to one scalar do nothing but fold values into it. */
export function reductionOperator(accesses: readonly Access[], isFortran: boolean): string | undefined {
  const steps = new Set(accesses.map(({ step }) => step));
  const operators = new Set<string | undefined>();
  for (const step of steps) {
    const operator = operatorOf(step, accesses[0].name, isFortran);
    if ((operator === '+' || operator === '*') && truncates(step, accesses[0])) return undefined;
    if (operator && step.kind === 'branch') steps.delete(statementsOf(step.children)[0]);
    operators.add(operator);
  }
  return operators.size === 1 ? [...operators][0] : undefined;
}
