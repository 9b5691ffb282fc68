import type { Step } from '../loops/model';
import { clause, directive, type Line } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { type Item, readItems } from './items';
import { type Mapping, mappingsOf } from './mappings';
import { Blocked } from './notes';
import type { FilePort, Site } from './site';
import { enterLines, exitLines } from './stand-alone';

/** The clauses of a `declare` that keep a copy on the device. */
export const RESIDENT_CLAUSES = wordSet('create copyin device_resident');

/** `declare target` for the items that live as long as the program. */
export function staticLines(site: Site, file: FilePort, isStatic: (item: Item) => boolean): Line[] {
  const names = (clauses: ReadonlySet<string> | string): string[] =>
    readItems(site, file, clauses)
      .filter(isStatic)
      .map(({ base }) => base);
  const [plain, linked] = [names(RESIDENT_CLAUSES), names('link')];
  return [
    ...(plain.length > 0 ? [directive('declare target', clause('', plain))] : []),
    ...(linked.length > 0 ? [directive('declare target', clause('link', linked))] : []),
  ];
}

export interface ScopeData {
  entering: readonly Line[];
  leaving: readonly Line[];
}

/** The lines that hold the other items of a `declare` on the device until their scope ends. */
export function scopeData(site: Site, file: FilePort, isMapped: (mapping: Mapping) => boolean): ScopeData {
  const mappings = mappingsOf(site, file).filter((mapping) => mapping.clause !== 'present' && isMapped(mapping));
  return { entering: enterLines(mappings, site, file), leaving: exitLines(mappings, site, file) };
}

/** The `return` statements that leave a scope after `site`. Any other jump out of it is refused. */
export function returnsOf(scope: Step, site: Site): Step[] {
  const later = scope.descendants.filter(({ start, jump }) => start > site.start && jump);
  const isOutward = ({ jump, parent }: Step): boolean => {
    let target = parent;
    while (target && target !== scope && target.kind !== 'loop' && target.kind !== 'repeat' && !target.catchesBreak)
      target = target.parent;
    return jump!.kind === 'goto' || (jump!.kind !== 'return' && target === scope);
  };
  if (scope.parent && later.some(isOutward)) throw new Blocked('A jump may leave the scope of this `declare`.');
  return later.filter(({ jump }) => jump!.kind === 'return');
}
