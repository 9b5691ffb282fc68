// make_float2(rand(), rand()) gets its two numbers in another order under another compiler.
import type { TokenRule } from '../file-port';
import { enclosingCall } from './calls';

const DRAWS = ['rand', 'random', 'drand48', 'lrand48'];
/** Bounds the search through a call's later arguments, in tokens. */
const LONGEST_CALL = 200;

const noteArgumentOrder: TokenRule = ({ port, region, at }) => {
  const { tokens } = region;
  const call = tokens.at(at + 1) === '(' && enclosingCall(region, at);
  if (!call) return;
  const end = Math.min(tokens.partner(call.callee + 1), at + LONGEST_CALL);
  if (tokens.words.slice(call.argument.to, Math.max(end, 0)).includes(tokens.at(at)))
    port.noteOnce('sycl-argument-order', tokens.start(at));
};

export const ARGUMENT_ORDER_RULES = Object.fromEntries(DRAWS.map((name) => [name, noteArgumentOrder]));
