// Intel's CPU runtime can run the wrong work-items where a signed index meets two tests and one has the form `i <= n`,
// `i > n` or `n - i > 3`. One such function makes the support header hide the steps of every index.
import type { Region } from '../../cuda/source-file';
import type { FunctionOutline } from '../../syntax/outline';
import { NONE, type Span, type Tokens } from '../../syntax/tokens';
import type { FilePort } from '../file-port';
import { holdsOnlyNumbers } from './shift-counts';

export const INDEX_BOUNDS = 'index_bounds';
const COMPARISON = /^(?:[<>]=?|[=!]=)$/;
const ENDS_OPERAND = /^(?:[<>=!]?=|[<>]|&&|\|\||[?:,;{}]|return|)$/;

function operandsOf(tokens: Tokens, at: number): [Span, Span] {
  let [from, to] = [at, at + 1];
  for (; !ENDS_OPERAND.test(tokens.at(from - 1)) && !/^[([]$/.test(tokens.at(from - 1)); from--)
    if (/^[)\]]$/.test(tokens.at(from - 1)) && tokens.partner(from - 1) !== NONE) from = tokens.partner(from - 1) + 1;
  while (!ENDS_OPERAND.test(tokens.at(to)) && !/^[)\]]$/.test(tokens.at(to))) to = tokens.skip(to);
  return [
    { from, to: at },
    { from: at + 1, to },
  ];
}

export function noteIndexBounds(port: FilePort, region: Region, owner: FunctionOutline): void {
  if (port.topics.has(INDEX_BOUNDS)) return;
  const { tokens } = region;
  const varies = (span: Span): boolean => port.context.uniformityOf(region, owner).varies(span);
  const has = (word: string, { from, to }: Span): boolean => tokens.indexOf(word, from, to) !== NONE;
  const comparisons: number[] = [];
  for (let at = owner.body; at < owner.to; at++) if (COMPARISON.test(tokens.at(at))) comparisons.push(at);
  if (comparisons.length < 2) return;

  let [tests, isAtRisk] = [0, false];
  for (const at of comparisons) {
    const [left, right] = operandsOf(tokens, at);
    const isOnLeft = varies(left);
    if (isOnLeft === varies(right)) continue;
    const [index, bound] = isOnLeft ? [left, right] : [right, left];
    // An element is data, whichever work-item reads it.
    if (has('[', index)) continue;
    tests++;
    const splitsAboveBound = (isOnLeft ? ['<=', '>'] : ['>=', '<']).includes(tokens.at(at));
    // The compiler turns `i < n + 1` and `i - n < 1` into `i <= n`, and `i <= 4` into `i < 5`.
    isAtRisk ||= has('-', index) || has('+', bound);
    isAtRisk ||= splitsAboveBound && (has('+', index) || !holdsOnlyNumbers(port, region, bound));
  }
  if (isAtRisk && tests > 1) port.topics.add(INDEX_BOUNDS);
}
