// float4 sum = {1};  ->  float4 sum = {1, 0, 0, 0};
import { isQualified } from '../cuda/ownership';
import { parseDeclaration } from '../syntax/declarations';
import type { Site, WordRules } from './port';

export const VECTOR_TYPE = /^(?:u?(?:char|short|int|long|longlong)|float|double)[1-4]$/;
const isZero = (word: string): boolean => /^0(?:\.0*)?[fFuUlL]*$/.test(word);

function portList(site: Site, open: number, components: number, isArray: boolean): void {
  const { tokens } = site.region;
  const given = tokens.arguments(open).filter(({ from, to }) => from < to);
  if (given.length === 0) return;
  const [first] = given;
  if (given.length === 1 && first.to === first.from + 1 && isZero(tokens.at(first.from))) {
    return site.replace(first, '', 'hip-initializer');
  }
  // A lone name may be a whole vector; anything with a number in it is taken for a component.
  const isNumeric =
    tokens.isNumber(first.to - 1) || (tokens.at(first.to - 2) === '.' && /^[xyzw]$/.test(tokens.at(first.to - 1)));
  if (!isArray) {
    if (tokens.at(first.from) === '.' || given.length >= components || (given.length === 1 && !isNumeric)) return;
    return site.wrap(given[given.length - 1], '', ', 0'.repeat(components - given.length), 'hip-initializer');
  }
  if (!isNumeric) {
    for (const { from } of given)
      if (tokens.at(from) === '{' && tokens.at(from + 1) !== '{') portList(site, from, components, false);
    return;
  }
  // CUDA's vectors are plain structures, so an array of them may leave out the inner braces.
  for (let at = 0; at < given.length; at += components) {
    const group = given.slice(at, at + components);
    const padding = ', 0'.repeat(components - group.length);
    site.wrap({ from: group[0].from, to: group[group.length - 1].to }, '{', `${padding}}`, 'hip-initializer');
  }
}

function portInitializers(site: Site, components: number): void {
  const { region, at } = site;
  const { tokens } = region;
  if (site.next() === '{' && !/^(?:struct|->)$/.test(site.next(-1))) return portList(site, at + 1, components, false);
  if (site.next(-1) === '(' && site.next() === ')' && site.next(2) === '{' && !tokens.isName(at - 2)) {
    return portList(site, at + 2, components, false);
  }
  if (!tokens.isName(at + 1) || !/^[={[,]$/.test(site.next(2))) return;
  let to = at;
  while (to < tokens.length && !/^[;)}]$/.test(tokens.at(to))) to = tokens.skip(to);
  if (tokens.at(to) !== ';') return;
  for (const { initializer, shape, name } of parseDeclaration(tokens, { from: at, to })?.declarators ?? []) {
    const open = initializer.from + Number(tokens.at(initializer.from) === '=');
    const isSimple = shape.from === name && shape.to <= tokens.skip(name + 1);
    const isArray = shape.to > name + 1;
    if (open < initializer.to && tokens.at(open) === '{' && isSimple) portList(site, open, components, isArray);
  }
}

function portVector(site: Site): void {
  if (site.out.isCuda && !isQualified(site.region, site.at)) portInitializers(site, Number(site.word.at(-1)));
}

export const VECTOR_RULES: WordRules = [[VECTOR_TYPE, portVector]];
