import { type Expression, mentions, spelling, wordSet } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import { type Range, strideFrom } from './model';

const COMPARISONS = wordSet('< <= > >= !=');
const ENDS_BOUND = wordSet('&& || , ?');

/** What the last part of a `for` adds to the counter: NaN if that is not a number, and undefined if it does anything else. */
function amountOf(advance: Expression, counter: string): number | undefined {
  const { tokens, from, to } = advance;
  if (to - from === 2 && mentions(advance, counter))
    return mentions(advance, '++') ? 1 : mentions(advance, '--') ? -1 : undefined;
  const isLong = to - from > 3 && tokens.at(from + 1) === '=' && tokens.at(from + 2) === counter;
  const operator = isLong ? `${tokens.at(from + 3)}=` : tokens.at(from + 1);
  if (tokens.at(from) !== counter || (operator !== '+=' && operator !== '-=') || tokens.find(',', advance) !== NONE)
    return undefined;
  return Number(spelling({ tokens, from: from + (isLong ? 4 : 2), to })) * (operator === '-=' ? -1 : 1);
}

/** The iterations of a `for` whose head has the form that OpenMP can share out. */
export function rangeOf(start: Expression, test: Expression, advance: Expression): Range | undefined {
  const { tokens } = start;
  const equals = tokens.find('=', start);
  if (equals === NONE || !tokens.isName(equals - 1) || (mentions(start, ',') && tokens.split(start).length > 1))
    return undefined;
  const variable = tokens.at(equals - 1);
  const isLeft = tokens.at(test.from) === variable;
  const comparison = tokens.at(isLeft ? test.from + 1 : test.to - 2);
  const bound = isLeft ? { tokens, from: test.from + 2, to: test.to } : { tokens, from: test.from, to: test.to - 2 };
  const amount = amountOf(advance, variable);
  if (amount === undefined || isLeft === (tokens.at(test.to - 1) === variable)) return undefined;
  if (!COMPARISONS.has(comparison) || mentions(bound, variable)) return undefined;
  for (let at = bound.from; at < bound.to; at = tokens.skip(at)) if (ENDS_BOUND.has(tokens.at(at))) return undefined;
  const first = { tokens, from: equals + 1, to: start.to };
  return { variable, first, bound, inclusive: comparison === '<=' || comparison === '>=', stride: strideFrom(amount) };
}
