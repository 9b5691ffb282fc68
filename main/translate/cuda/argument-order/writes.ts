import { NONE, type Span } from '../../syntax/tokens';
import { operandStart, rootOf, steppedOperand, STEPS } from '../operands';
import type { Region } from '../source-file';

/**
 * What the operator at `at` gives a value that follows from its last one, in the body that starts at `body`.
 * A plain assignment does so only if the variable is read by then; otherwise a second call would change nothing.
 */
export function advancedOperand(region: Region, at: number, body: number): Span | undefined {
  const { tokens } = region;
  const word = tokens.at(at);
  if (STEPS.has(word)) return steppedOperand(region, at);
  const isDeclared =
    word === '=' && tokens.isName(at - 2) && tokens.at(at - 2) !== 'return' && tokens.at(at - 2) !== 'else';
  const start = isDeclared ? at : operandStart(region, at - 1);
  if (start >= at) return undefined;
  const operand = { from: tokens.at(start - 1) === '*' ? start - 1 : start, to: at };
  if (word === '>>')
    return /^[;{}(!)]$/.test(tokens.at(start - 1)) && /^(;|>>|\)|\[)$/.test(tokens.at(at + 2)) ? operand : undefined;
  if (word !== '=') return operand;
  const name = tokens.at(tokens.isName(at - 1) ? at - 1 : rootOf(tokens, operand));
  const end = tokens.indexOf(';', at);
  const isRead =
    tokens.indexOf(name, body, start) !== NONE || tokens.indexOf(name, at, end === NONE ? undefined : end) !== NONE;
  return isRead ? operand : undefined;
}
