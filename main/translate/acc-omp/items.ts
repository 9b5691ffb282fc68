import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { splitAt, textOf } from '../syntax/spans';
import { NONE } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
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
  /** The name and its members, as in `Access.path`. */
  names: string[];
  /** The text up to the last subscripts. */
  base: string;
  subscripts: Subscript[];
}

/** A variable, member or section in a clause. */
export interface Item extends Shape {
  name: string;
  path: string;
  variable: Variable | undefined;
  leaf: Variable | undefined;
}

function readShape(text: string, isFortran: boolean): Shape {
  if (/^(?:[a-z_]\w*|\/ ?\w+ ?\/)$/i.test(text))
    return { text, names: [isFortran ? text.toLowerCase() : text], base: text, subscripts: [] };
  const tokens = isFortran ? lexFortran(text.replaceAll('::', ': :')) : lexC(text).code;
  const shape: Shape = { text, names: [], base: text, subscripts: [] };
  for (let at = 0; at < tokens.length; at = tokens.skip(at)) {
    const word = tokens.words[at];
    const isSubscript = word === (isFortran ? '(' : '[') && at > 0;
    if (isSubscript) {
      if (shape.subscripts.length === 0) shape.base = tokens.text({ from: 0, to: at });
      for (const part of isFortran ? splitAt(',', tokens, tokens.inside(at)) : [{ tokens, ...tokens.inside(at) }]) {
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
  return shape;
}

export function readItem(text: string, { procedure, start }: Pick<Site, 'procedure' | 'start'>, file: FilePort): Item {
  const key = `${file.isFortran} ${text}`;
  const known = file.facts.shapes as Map<string, Shape>;
  if (!known.has(key)) known.set(key, readShape(text, file.isFortran));
  const { names, base, subscripts } = known.get(key)!;
  const variable = procedure?.variable(names[0], start);
  let leaf = variable;
  for (let depth = 1; depth < names.length; depth++) leaf = procedure?.member(leaf, names[depth]);
  return { text, names, base, subscripts, name: names[0], path: names.join('.'), variable, leaf };
}

/** The items of the named clauses. */
export function readItems(site: Site, file: FilePort, clauses: RegExp): Item[] {
  return site.directive.clauses.flatMap(({ name, items }) =>
    clauses.test(name) ? items.map((text) => readItem(text, site, file)) : [],
  );
}

/** A C pointer with no section, which names the pointer rather than its data. */
export function isBarePointer({ leaf, subscripts, text }: Item): boolean {
  return leaf?.shape === 'pointer' && subscripts.length === 0 && !text.startsWith('*');
}
