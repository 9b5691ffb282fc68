// How a macro's body treats its arguments and its surroundings.
import { NONE, type Span } from '../../syntax/tokens';
import { opensArguments, operandStart } from '../operands';
import type { Region } from '../source-file';

/** Whether a span is one operand, so that a variable can stand for it whatever is beside it. */
export function isOneOperand(region: Region, { from, to }: Span): boolean {
  return operandStart(region, to - 1) === from;
}

/** Whether the arguments become those of one call, each once and in their order. */
export function forwardsArguments(region: Region): boolean {
  const { tokens, macro, from, to } = region;
  if (!macro!.parameters) return true;
  const uses = macro!.parameters.map((name) => tokens.placesOf(name, from));
  const open = tokens.partner(to - (tokens.at(to - 1) === ';' ? 2 : 1));
  if (
    uses.some(({ length }) => length !== 1) ||
    open === NONE ||
    tokens.words.some((word) => /^(\?|&&|\|\||#|if|for|while)$/.test(word))
  )
    return false;
  // The call may stand in parentheses.
  const call = open === from ? tokens.partner(to - 2) : open;
  const parts = opensArguments(region, call) ? tokens.arguments(call) : [];
  const positions = uses.map(([use]) => parts.findIndex((part) => part.from <= use && use < part.to));
  return positions.every((position, at) => position > (positions[at - 1] ?? NONE));
}

/** Whether the body could put two arguments into one call. Otherwise all compilers evaluate them alike. */
export function mayCallWithArguments({ tokens, from }: Region): boolean {
  return tokens.indexOf(',', from) !== NONE || tokens.has('__VA_ARGS__');
}
