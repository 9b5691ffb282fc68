import { insideOf } from '../loops/expressions';
import { FortranScope } from '../loops/fortran-scope';
import { flatMapped, joined, NOTHING } from '../loops/lists';
import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { splitAt, textOf } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import { isObjectAsSection, meantSection } from './lengths';
import { Blocked } from './notes';
import type { FilePort, Site } from './site';

/** One subscript of a list item. A plain index has no `range`. */
export interface Subscript {
  text: string;
  /** `first:count` in C, and `first:last:stride` in Fortran. A part that is left out is ''. */
  range: string[] | undefined;
}

interface Shape {
  text: string;
  /** The name and its members. */
  names: string[];
  /** The same, as in `Access.path`. */
  path: string;
  /** The text up to the last subscripts. */
  base: string;
  subscripts: Subscript[];
}

/** A variable, member or section in a clause. */
export interface Item extends Shape {
  name: string;
  variable: Variable | undefined;
  leaf: Variable | undefined;
}

export function readShape(text: string, isFortran: boolean): Shape {
  const shape: Shape = { text, names: [], path: '', base: text, subscripts: [] };
  if (/^(?:[a-z_]\w*|\/ ?\w+ ?\/)$/i.test(text)) shape.names.push(isFortran ? text.toLowerCase() : text);
  else readParts(shape, isFortran);
  shape.path = shape.names.join('.');
  return shape;
}

function readParts(shape: Shape, isFortran: boolean): void {
  const { text } = shape;
  const tokens = isFortran ? lexFortran(text.replaceAll('::', ': :')) : lexC(text).code;
  for (let at = 0; at < tokens.length; at = tokens.skip(at)) {
    const word = tokens.at(at);
    const isSubscript = word === (isFortran ? '(' : '[') && at > 0;
    if (isSubscript) {
      if (shape.subscripts.length === 0) shape.base = tokens.text({ from: 0, to: at });
      for (const part of isFortran ? splitAt(',', tokens, tokens.inside(at)) : [insideOf(tokens, at)]) {
        const isRange = tokens.find(':', part) !== NONE && tokens.find('?', part) === NONE;
        shape.subscripts.push({
          text: textOf(part),
          range: isRange ? splitAt(':', tokens, part).map(textOf) : undefined,
        });
      }
    } else if (tokens.isName(at) && !tokens.isName(at - 1)) {
      if (shape.subscripts.some(({ range }) => range))
        throw new Blocked(`\`${text}\` is a member of every element of a section.`);
      if (tokens.at(at + 1) !== '::' && (word !== 'this' || tokens.at(at + 1) !== '->')) shape.names.push(word);
      [shape.base, shape.subscripts] = [text, []];
    } else if (word === '(' && at === 0) {
      shape.names.push(`(${tokens.words.slice(1, tokens.skip(0)).join('')}`);
    } else if (!/^(?:\.|->|%|::|\*)$/.test(word)) {
      throw new Blocked(`\`${text}\` is not a variable or a section of one.`, 'acc-malformed');
    }
  }
  if (shape.names.length === 0)
    throw new Blocked(`\`${text}\` is not a variable or a section of one.`, 'acc-malformed');
}

export function readItem(text: string, { procedure, start }: Site, { facts, isFortran }: FilePort): Item {
  const { names, path, base, subscripts } = isFortran ? facts.fortranShape(text) : facts.cShape(text);
  const variable = procedure?.variable(names[0], start);
  let leaf = variable;
  for (let depth = 1; depth < names.length; depth++) leaf = procedure?.member(leaf, names[depth]);
  return { text, names, path, base, subscripts, name: names[0], variable, leaf };
}

const isCommonBlock = (text: string): boolean => text[0] === '/';

/** GCC 12 and flang 22 take a common block only in `declare target`, so elsewhere its variables stand for it. */
function withoutCommonBlocks(texts: readonly string[], { procedure, directive }: Site): readonly string[] {
  if (!texts.some(isCommonBlock) || directive.name === 'declare' || !(procedure instanceof FortranScope)) return texts;
  return flatMapped(texts, (text) => {
    const names = isCommonBlock(text) ? procedure.namesInCommon(text.replaceAll(' ', '').toLowerCase()) : NOTHING;
    return names.length > 0 ? names : [text];
  });
}

/** The items of the directive's clause at a position. */
export function clauseItems(site: Site, file: FilePort, position: number): readonly Item[] {
  const { name, items } = site.directive.clauses[position];
  return (site.items[position] ??= withoutCommonBlocks(items, site).map((text) => {
    const item = readItem(text, site, file);
    const meant = !file.isFortran && isObjectAsSection(item) ? item.base : meantSection(item, name, site, file);
    return meant ? readItem(meant, site, file) : item;
  }));
}

/** The items of the named clauses. */
export function readItems(site: Site, file: FilePort, names: ReadonlySet<string> | string): readonly Item[] {
  const { clauses } = site.directive;
  let items: readonly Item[] = NOTHING;
  for (let at = 0; at < clauses.length; at++) {
    const isNamed = typeof names === 'string' ? clauses[at].name === names : names.has(clauses[at].name);
    if (isNamed) items = joined(items, clauseItems(site, file, at));
  }
  return items;
}

export function hasPath(items: readonly Item[], path: string): boolean {
  for (let at = 0; at < items.length; at++) if (items[at].path === path) return true;
  return false;
}

/** A C pointer with no section, which names the pointer rather than its data. */
export function isBarePointer({ leaf, subscripts, text }: Item): boolean {
  return leaf?.shape === 'pointer' && subscripts.length === 0 && !text.startsWith('*');
}
