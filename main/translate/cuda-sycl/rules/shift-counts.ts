// Intel's CPU runtime miscompiles a shift, either way, whose count it sees stepping evenly across work-items. An index
// can reach a count by any route, so one variable count makes the support header hide the steps of every index.
import type { Site, TokenRule } from '../file-port';

export const VARIABLE_SHIFTS = 'variable_shifts';
const ENDS_COUNT = /^(?:[<>]{1,3}=?|[=!]=|&&?|\|\|?|[\^?:,;)\]}]|)$/;
const LONGEST_COUNT = 20;

/** Whether a name is a macro that holds only numbers. */
function isNumberMacro({ port, region }: Site, name: string): boolean {
  if (region.macro?.parameters?.includes(name)) return false;
  return !!port.context.index.names
    .get(name)
    ?.every(
      ({ kind, region: { macro, tokens, from } }) =>
        kind === 'macro' && !macro?.parameters && tokens.words.every((_, at) => at < from || !tokens.isName(at)),
    );
}

function hasFixedCount(site: Site): boolean {
  const { tokens } = site.region;
  let end = site.at + 1;
  while (end - site.at < LONGEST_COUNT && !ENDS_COUNT.test(tokens.at(end))) end = tokens.skip(end);
  if (end - site.at >= LONGEST_COUNT) return false;
  for (let at = site.at + 1; at < end; at++) if (tokens.isName(at) && !isNumberMacro(site, tokens.at(at))) return false;
  return true;
}

const noteShift: TokenRule = (site) => {
  const { port, region, at } = site;
  if (!port.topics.has(VARIABLE_SHIFTS) && port.context.device.contains(region, at) && !hasFixedCount(site))
    port.topics.add(VARIABLE_SHIFTS);
};

/** `__fns` shifts by its argument. */
export const SHIFT_RULES = Object.fromEntries(['<<', '<<=', '>>', '>>=', '__fns'].map((word) => [word, noteShift]));
