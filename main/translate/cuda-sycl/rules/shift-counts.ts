// Intel's CPU runtime miscompiles a shift, either way, whose count it sees stepping evenly across work-items. An index
// can reach a count by any route, so one variable count makes the support header hide the steps of every index.
import type { Region } from '../../cuda/source-file';
import type { Span } from '../../syntax/tokens';
import type { FilePort, Site, TokenRule } from '../file-port';

export const VARIABLE_SHIFTS = 'variable_shifts';
const ENDS_COUNT = /^(?:[<>]{1,3}=?|[=!]=|&&?|\|\|?|[\^?:,;)\]}]|)$/;
const LONGEST_COUNT = 20;

/** Whether a name is a macro that holds only numbers. */
function isNumberMacro(port: FilePort, region: Region, name: string): boolean {
  if (region.macro?.parameters?.includes(name)) return false;
  return !!port.context.index.names
    .get(name)
    ?.every(
      ({ kind, region: { macro, tokens, from } }) =>
        kind === 'macro' && !macro?.parameters && tokens.words.every((_, at) => at < from || !tokens.isName(at)),
    );
}

export function holdsOnlyNumbers(port: FilePort, region: Region, { from, to }: Span): boolean {
  const { tokens } = region;
  for (let at = from; at < to; at++) if (tokens.isName(at) && !isNumberMacro(port, region, tokens.at(at))) return false;
  return true;
}

function hasFixedCount({ port, region, at }: Site): boolean {
  const { tokens } = region;
  let end = at + 1;
  while (end - at < LONGEST_COUNT && !ENDS_COUNT.test(tokens.at(end))) end = tokens.skip(end);
  return end - at < LONGEST_COUNT && holdsOnlyNumbers(port, region, { from: at + 1, to: end });
}

const noteShift: TokenRule = (site) => {
  const { port, region, at } = site;
  if (!port.topics.has(VARIABLE_SHIFTS) && port.context.device.contains(region, at) && !hasFixedCount(site))
    port.topics.add(VARIABLE_SHIFTS);
};

/** `__fns` shifts by its argument. */
export const SHIFT_RULES = Object.fromEntries(['<<', '<<=', '>>', '>>=', '__fns'].map((word) => [word, noteShift]));
