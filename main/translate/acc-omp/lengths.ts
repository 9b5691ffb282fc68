// NVIDIA's compilers have read `a[n]` and `a(n)` in a data clause as the first n elements, where the standard means one.
import { type Access, accessesOf, nameOf, setsScalar } from '../loops/model';
import { STATEMENT_REST } from '../syntax/fortran-statements';
import { TYPE_WORDS } from '../syntax/fortran-units';
import { mentions, spelling } from '../syntax/spans';
import type { Item } from './items';
import { type FilePort, type Site, sitesBelow } from './site';

const FORTRAN_ALLOCATION = new RegExp(String.raw`\ballocate\s*\(${STATEMENT_REST}`, 'gi');
const FORTRAN_OBJECT = /(?<=[,&])[\w%]+\([^()]*\)/g;
const C_ALLOCATION = /(?<![\w.>])([\w.>-]{1,99})\s*=(?:[^;=]{0,200}alloc\w*\s*\(|\s*new\b)([^;]{0,200})/g;
const C_SECTION = /(?<![\w.>])([\w.>-]{1,99}) ?\[ ?0? ?:([^\]]{1,200})\]/g;
const SIZE_OF = /\*?\s*sizeof\s*(?:\([^)]*\)|\*\w+)\s*\*?/g;
const ROUND_COUNT = /^[\w:<>]*\[|^\(+|[,()\]]+$/g;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** Each array with the sizes that a file allocates it with or gives it in a section, as an element would be written. */
function sizesIn({ text, isFortran }: FilePort): Set<string> {
  if (isFortran) {
    const lists = squeezed(text.match(FORTRAN_ALLOCATION)?.join() ?? '').toLowerCase();
    return new Set(lists.replaceAll('allocate(', ',').match(FORTRAN_OBJECT));
  }
  const sizes = Array.from(text.matchAll(C_SECTION), ([, base, count]) => `${base}[${count}]`);
  for (const [, base, size] of text.matchAll(C_ALLOCATION))
    sizes.push(`${base}[${squeezed(size.replace(SIZE_OF, '')).replace(ROUND_COUNT, '')}]`);
  return new Set(sizes.map(squeezed));
}

const knownSizes = new WeakMap<FilePort, Set<string>>();

/** Whether a declaration, an allocation or another clause gives the array these very sizes. */
function areSizes({ text, subscripts, leaf }: Item, file: FilePort): boolean {
  const bounds = leaf!.bounds.map((bound) => squeezed(file.fold(bound)).replace(/.*:/, ''));
  if (subscripts.every((one, at) => squeezed(file.fold(one.text)) === bounds[at])) return true;
  if (!knownSizes.has(file)) knownSizes.set(file, sizesIn(file));
  const [sizes, element] = [knownSizes.get(file)!, squeezed(file.fold(text))];
  return sizes.has(element) && !sizes.has(element.replace(/.$/, '+1$&'));
}

/** Whether the device's code in a construct goes over the array, rather than to this element; undefined if neither. */
function usesOthers({ path, subscripts }: Item, site: Site, file: FilePort): boolean | undefined {
  const regions = [site, ...sitesBelow(site)].filter(({ directive }) => directive.compute);
  const accesses = accessesOf(regions.flatMap((region) => region.steps));
  const uses = accesses.filter((access) => access.path === path);
  const setInside = accesses.filter(setsScalar).map(nameOf);
  const element = subscripts.map(({ text }) => squeezed(file.fold(text))).join();
  const others = uses.filter((access) => !`,${access.subscripts.map(spelling).join()},`.includes(`,${element},`));
  const varies = ({ subscripts: own }: Access): boolean =>
    own.length === 0 || own.some((one) => setInside.some((name) => mentions(one, name)));
  return others.some(varies) || (uses.length > 0 && others.length === 0 ? false : undefined);
}

/** The section that an item stands for, if it is written as an element and cannot be meant as one. */
export function meantSection(item: Item, clause: string, site: Site, file: FilePort): string | undefined {
  const { base, subscripts, leaf, text } = item;
  if (subscripts.length === 0 || subscripts.some(({ range }) => range) || !leaf) return undefined;
  if (/^(?:private|firstprivate|reduction|attach|detach|use_device|deviceptr)$/.test(clause)) return undefined;
  // The last element of a Fortran array exists. It may be updated by itself, or be a structure with data of its own.
  const isDerived = leaf.type !== '' && !TYPE_WORDS.has(leaf.type);
  if (file.isFortran && (site.directive.name === 'update' || isDerived)) return undefined;
  const isFirst = subscripts.every((one) => one.text === (file.isFortran ? '1' : '0'));
  const hasSibling = site.directive.clauses.some(({ items }) =>
    items.some((other) => other !== text && other.startsWith(base) && /^[([]/.test(other.slice(base.length))),
  );
  if (isFirst || hasSibling || !(usesOthers(item, site, file) ?? areSizes(item, file))) return undefined;
  if (clause === 'present') return base;
  const sizes = subscripts.map((one) => one.text);
  return file.isFortran ? `${base}(:${sizes.join(',:')})` : `${base}[0:${sizes.join('][0:')}]`;
}

/** Whether a C++ object is written as a section of one, as `this[:1]` is. */
export function isObjectAsSection({ subscripts, leaf }: Item): boolean {
  const isObject = leaf?.shape === 'aggregate' || (!!leaf?.refers && leaf.shape === 'unknown');
  return isObject && subscripts.length === 1 && /^0?:1$/.test(squeezed(subscripts[0].text));
}
