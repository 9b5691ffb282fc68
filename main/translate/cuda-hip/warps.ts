// __shfl_down_sync(~0u, v, warpSize / 2)  ->  pw::shfl_down_sync(~0u, v, pw::warp_size / 2)
import { isQualified, ownerOf } from '../cuda/ownership';
import type { SourceFile } from '../cuda/source-file';
import { NONE } from '../syntax/tokens';
import type { Site, WordRules } from './port';

export const WARP_FUNCTION =
  /^__(?:shfl(?:_up|_down|_xor)?(?:_sync)?|(?:ballot|any|all)(?:_sync)?|uni_sync|activemask|syncwarp|match_(?:any|all)_sync|reduce_(?:add|min|max|and|or|xor)_sync)$/;

const IN_TEMPLATE_HEAD = /template\s*<[^{;(]{0,400}warpSize/;
const hasParameter = new WeakMap<SourceFile, boolean>();

/** Whether a template round this name has a parameter that is called so. */
function isTemplateParameter({ out, region: { tokens }, at, word }: Site): boolean {
  if (!hasParameter.has(out.file)) hasParameter.set(out.file, IN_TEMPLATE_HEAD.test(tokens.source));
  if (!hasParameter.get(out.file)) return false;
  for (const use of tokens.placesOf(word, 0, at + 1)) {
    if (!tokens.isName(use - 1) || !/^[,>=]$/.test(tokens.at(use + 1)) || tokens.at(use - 1) === 'return') continue;
    const opening = tokens.words.lastIndexOf('template', use);
    let end = opening === NONE ? NONE : tokens.closingAngle(opening + 1);
    if (end < use) continue;
    while (end < tokens.length && !/^[{;]$/.test(tokens.at(end))) end = tokens.skip(end);
    if (at < tokens.skip(end)) return true;
  }
  return false;
}

function portWarpSize(site: Site): void {
  if (!site.out.isCuda || ownerOf(site.index, site.region, site.at) !== 'cuda' || isTemplateParameter(site)) return;
  site.rename('pw::warp_size', 'hip-warp');
  site.out.need('warp.hpp');
}

function portWarpFunction(site: Site): void {
  const { index, region, at, word, out } = site;
  // The standard library has members and locals with such names as `__all`.
  if (isQualified(region, at) || region.localsAt(at).resolve(at) || region.macro?.parameters?.includes(word)) return;
  const name = word.slice('__'.length);
  out.need('warp.hpp');
  if (!index.names.has(word)) return site.rename(`pw::${name}`, 'hip-warp');
  // The project adds overloads or a macro, perhaps only in some builds. They take the new name too, beside ours.
  if (index.names.has(name)) {
    return site.stop('hip-warp-width', `The project declares both \`${word}\` and \`${name}\`.`);
  }
  site.rename(name, 'hip-warp');
  out.need(`using pw::${name};`);
}

export const WARP_RULES: WordRules = [
  [/^warpSize$/, portWarpSize],
  [WARP_FUNCTION, portWarpFunction],
];
