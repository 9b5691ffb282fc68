// OpenMP gives the device address only of a variable. So inside `host_data`, a member goes by a name of its own.
import { FortranScope } from '../loops/fortran-scope';
import type { Place } from '../openmp/writer';
import { lexC } from '../syntax/c-lexer';
import { lexFortran } from '../syntax/fortran-lexer';
import { firstAfter } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';
import type { DataRegion } from './data';
import type { Item } from './items';
import { accessesOf } from '../loops/model';
import { Blocked } from './notes';
import type { FilePort, Site } from './site';

const SELECTS = /^(?:%|\.|->)$/;

/** The indices at which some words stand in a row, other than as the members of something else. */
function startsOf(words: readonly string[], tokens: Tokens): number[] {
  const isAt = (at: number): boolean => words.every((word, count) => tokens.at(at + count) === word);
  return tokens.placesOf(words[0]).filter((at) => isAt(at) && !SELECTS.test(tokens.at(at - 1)));
}

/** Where the construct's statements write a member just as its clause does. */
function mentionsOf({ base }: Item, { steps, procedure }: Site, { text }: FilePort): Place[] {
  const [start, end] = [steps[0].start, steps.at(-1)!.end];
  if (!(procedure instanceof FortranScope)) {
    const [{ words }, code] = [lexC(base).code, lexC(text.slice(start, end)).code];
    return startsOf(words, code).map((at) => ({
      start: start + code.start(at),
      end: start + code.end(at + words.length - 1),
    }));
  }
  const { words } = lexFortran(base);
  const { statements } = procedure.file.source;
  return statements
    .slice(firstAfter(statements, start - 1), firstAfter(statements, end))
    .filter(({ sentinel }) => !sentinel)
    .flatMap((one) => startsOf(words, one.tokens).map((from) => one.placeOf({ from, to: from + words.length })));
}

/** The items with variables in the place of members, and the lines that declare those round the construct. */
export function withMembersAliased(
  listed: readonly Item[],
  site: Site,
  file: FilePort,
): DataRegion & { items: Item[] } {
  const members = listed.filter(({ names }) => names.length > 1);
  const others = listed.filter((item) => !members.includes(item));
  if (members.length === 0 || site.steps.length === 0) return { items: others, opening: [], closing: [] };

  const uses = accessesOf(site.steps);
  const mentions = members.map((item) => {
    const places = mentionsOf(item, site, file);
    const hasOthers = uses.filter(({ path }) => path === item.path).length > places.length;
    if (hasOthers || site.style.inMacro || site.children.length > 0)
      throw new Blocked(`The device address of a member, \`${item.base}\`, needs statements that name it just so.`);
    return places;
  });
  const aliases = members.map((item, at): Item => {
    const name = `pw_${item.names.at(-1)}${at + 1}`;
    for (const place of mentions[at]) file.writer.replaceWords(place, name, 'host-data');
    const leaf = file.isFortran ? item.leaf : undefined;
    return { ...item, text: name, base: name, name, names: [name], path: name, leaf };
  });
  const items = [...others, ...aliases];
  if (file.isFortran) {
    const pairs = members.map(({ base }, at) => `${aliases[at].name} => ${base}`);
    return { items, opening: [`associate (${pairs.join(', ')})`], closing: ['end associate'] };
  }
  const declarations = members.map(({ base }, at) => `__typeof__(&${base}[0]) ${aliases[at].name} = ${base};`);
  return { items, opening: ['{', ...declarations], closing: ['}'] };
}
