// What nvcc accepts and Clang does not.
import { NONE } from '../syntax/tokens';
import type { Site, WordRules } from './port';

/** In tokens. Bounds the search for the `>>>`. */
const LONGEST_EXTENTS = 400;

/** Joins `kernel << <grid, block >> >(x)`, as some editors reformat it. */
function portLaunch(site: Site): void {
  const { region, at } = site;
  const { tokens } = region;
  const isSplit = site.next() === '<';
  if (site.next(-1) === 'operator' || (site.word !== '<<<' && !isSplit)) return;
  const length = (from: number, mark: string): number =>
    [1, 2, 3].find((count) => tokens.slice(from, from + count).join('') === mark) ?? 0;
  const join = (from: number, mark: string): void => {
    if (length(from, mark) > 1) site.replace({ from, to: from + length(from, mark) }, mark, 'hip-syntax');
  };
  const limit = Math.min(tokens.length, at + LONGEST_EXTENTS);
  let close = NONE;
  for (let next = at; close === NONE && next < limit && tokens.at(next) !== ';'; next = tokens.skip(next)) {
    if (tokens.at(next)[0] === '>' && length(next, '>>>') && /^\(?$/.test(tokens.at(next + length(next, '>>>'))))
      close = next;
  }
  if (close === NONE) return;
  join(at, '<<<');
  join(close, '>>>');
  if (site.isOnDevice) site.note('hip-device-launch');
}

function drop(site: Site): void {
  if (site.out.isCuda && site.region.tokens.isName(site.at + 1) && !site.index.names.has(site.word)) {
    site.remove({ from: site.at, to: site.at + 1 }, 'hip-syntax');
  }
}

/** `Cast<T>::apply<4>(x)`  ->  `Cast<T>::template apply<4>(x)` */
function markMemberTemplate(site: Site): void {
  if (site.next(2) !== '<' || !site.next(-1).endsWith('>') || !site.out.isCuda) return;
  const owner = site.region.functionAt(site.at);
  const isInTemplate = owner?.templateParameters && owner.body !== NONE && site.at > owner.body;
  if (isInTemplate && site.index.functions.get(site.next())?.every(({ outline }) => outline.templateParameters))
    site.rename('::template ', 'hip-syntax');
}

export const STRICTNESS_RULES: WordRules = [
  [/^<<<?$/, portLaunch],
  [/^::$/, markMemberTemplate],
  [/^(?:register|__grid_constant__)$/, drop],
];
