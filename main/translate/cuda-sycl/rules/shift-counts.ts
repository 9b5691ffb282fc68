// 1 << threadIdx.x  ->  1 << pw::shift_count(item.get_local_id(2))
// Intel's CPU runtime takes a shift by a count that steps evenly across work-items for a product, and gets it wrong.
import type { Region } from '../../cuda/source-file';
import type { Span } from '../../syntax/tokens';
import type { Site, TokenRule } from '../file-port';

const ENDS_COUNT = /^(?:[<>]{1,3}=?|[=!]=|&&?|\|\|?|[\^?:,;)\]}]|)$/;
/** After one of these, a value no longer steps evenly. */
const BREAKS_STEP = /^(?:[%&/[]|>>)$/;
const LONGEST_COUNT = 60;

function stepsUnevenly(region: Region, { from, to }: Span): boolean {
  const { tokens } = region;
  const local = to === from + 1 && region.localsAt(from).resolve(from);
  const value = local ? local.declarator.initializer : { from, to };
  return tokens.words.slice(value.from, value.to).some((word) => BREAKS_STEP.test(word));
}

function hideCount({ port, region, at }: Site, count: Span): void {
  const { tokens } = region;
  if (count.to === count.from + 1 && tokens.isNumber(count.from)) return;
  if (!port.context.device.contains(region, at) || stepsUnevenly(region, count)) return;
  const owner = region.functionAt(at);
  const varies = owner
    ? port.context.uniformityOf(region, owner).varies(count)
    : tokens.words.slice(count.from, count.to).includes('threadIdx');
  if (!varies) return;
  port.topics.add('work_item');
  const isInParentheses = tokens.partner(count.from) === count.to - 1;
  port.insertBefore(region, count.from, isInParentheses ? 'pw::shift_count' : 'pw::shift_count(', 'sycl.shift-count');
  if (!isInParentheses) port.insertAfter(region, count.to - 1, ')', 'sycl.shift-count');
}

export const translateShiftCount: TokenRule = (site) => {
  const { tokens } = site.region;
  const count = { from: site.at + 1, to: site.at + 1 };
  const isTooLong = (): boolean => count.to - count.from >= LONGEST_COUNT;
  while (!isTooLong() && !ENDS_COUNT.test(tokens.at(count.to))) count.to = tokens.skip(count.to);
  if (!isTooLong()) hideCount(site, count);
};

/** For a macro such as `BIT(n)`, whose one parameter is only ever a count, the rule for its calls. */
export function shiftingMacroRule({ macro, tokens, from }: Region): TokenRule | undefined {
  if (macro?.parameters?.length !== 1) return undefined;
  const uses = tokens.words.flatMap((word, at) => (at >= from && word === macro.parameters?.[0] ? [at] : []));
  const isCount = (at: number): boolean => tokens.at(tokens.at(at - 1) === '(' ? at - 2 : at - 1) === '<<';
  if (uses.length === 0 || !uses.every(isCount)) return undefined;
  return (site) =>
    site.region.tokens.at(site.at + 1) === '(' && hideCount(site, site.region.tokens.inside(site.at + 1));
}
