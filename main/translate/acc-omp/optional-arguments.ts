// In a target region, flang 22 and GCC 12 may take an absent argument for present, and flang reads it. So the host asks
// `present`, and a scalar that the region would copy gets a stand-in, which is set only if the argument is there.
import { FortranScope } from '../loops/fortran-scope';
import { groupBy, NOTHING } from '../loops/lists';
import { type Access, accessesOf, bindingOf, nameOf, type Step, writes } from '../loops/model';
import type { MapItem } from '../openmp/directive';
import { firstAfter } from '../syntax/spans';
import { isAssumedSize, type Variable } from '../syntax/variables';
import { hasPath, type Item, readItems } from './items';
import { DATA_CLAUSES, enteredItems, visibleItems } from './mappings';
import { Blocked } from './notes';
import { mayBeAbsent } from './presence';
import type { Region } from './region';
import { firstElementOf } from './sections';
import { type FilePort, type Site, sitesBelow } from './site';
import { canHaveStandIn, sameTypeAs, type StandIn } from './stand-ins';
import { hasDescriptor } from './storage';

const PRESENCE_TEST = /\bpresent\s*\(\s*(\w+)\s*\)/gi;

const flagOf = (name: string): string => `pw_has_${name.toLowerCase()}`;
const isSingle = (variable: Variable): boolean => variable.shape !== 'array' && !hasDescriptor(variable);
const hasOwnBounds = (variable: Variable): boolean =>
  variable.shape === 'array' && !hasDescriptor(variable) && !variable.bounds[0].endsWith(':');

export const testsPresence = ({ mode, name }: Access): boolean => mode === 'call' && name === 'present';

/** The accesses to each argument that may be absent. */
function usesIn(steps: readonly Step[], site: Site): readonly Access[][] {
  const uses = accessesOf(steps).filter(({ variable }) => mayBeAbsent(variable, site));
  return uses.length > 0 ? [...groupBy(uses, nameOf).values()] : NOTHING;
}

/** The data clause that OpenACC implies for such an argument, unless it has one or needs none. */
function impliedClause(accesses: readonly Access[], site: Site, file: FilePort): string | undefined {
  const { name } = accesses[0];
  const variable = accesses[0].variable!;
  const isIn = (clause: string): boolean =>
    [site, ...sitesBelow(site)].some((one) => hasPath(readItems(one, file, clause), name));
  const isHeld = hasPath(visibleItems(site, file, DATA_CLAUSES), name) || hasPath(enteredItems(site, file), name);
  if (isHeld || ['private', 'firstprivate', 'deviceptr'].some(isIn)) return undefined;
  if (!isSingle(variable) && (!hasOwnBounds(variable) || isAssumedSize(variable))) return undefined;
  const isScalar = variable.shape === 'scalar';
  const isShared = !isScalar || site.directive.compute === 'kernels' || isIn('reduction');
  if (isShared && accesses.some(writes)) return 'copy';
  return isScalar && canHaveStandIn(variable) ? undefined : 'copyin';
}

/** Writes those clauses out, so that their maps get a test of `present`. */
export function nameImpliedCopies(site: Site, file: FilePort): void {
  for (const accesses of usesIn(site.steps, site)) {
    const [{ tokens, at }] = accesses;
    const name = impliedClause(accesses, site, file);
    if (!name) continue;
    const implied = { name, modifier: '', items: [tokens.text({ from: at, to: at + 1 })] };
    site.directive = { ...site.directive, clauses: [...site.directive.clauses, implied] };
  }
}

/** How a target region finds such an argument without reading it. `held` is what the clauses round it name. */
export function optionalLookUp(access: Access, held: Item | undefined, region: Region): MapItem[] {
  const [variable, base] = [access.variable!, region.spell(access.name)];
  if (isSingle(variable))
    return !canHaveStandIn(variable) || region.isOnDevice(access) ? [{ type: 'alloc', text: base }] : [];
  if (!hasOwnBounds(variable)) return [];
  // No element if it is absent, since LLVM would map one at address 0.
  const first = firstElementOf(held ?? { base, subscripts: [], leaf: variable });
  return [{ type: 'alloc', text: `${first.slice(0, -1)}-merge(0,1,present(${base})))` }];
}

/** A procedure that is handed an argument asks `present` for itself, which only an array with bounds answers rightly. */
function assertNotHandedOn({ accesses, procedure, site }: Region): void {
  for (const { name, arguments: given } of accesses)
    given?.forEach((argument, position) => {
      const { tokens, from, to } = bindingOf(argument, position, procedure, undefined).actual;
      const variable = to === from + 1 ? procedure.variable(tokens.at(from), site.start) : undefined;
      if (!mayBeAbsent(variable, site) || hasOwnBounds(variable!)) return;
      if (bindingOf(argument, position, procedure, procedure.callee(name)).parameter?.optional)
        throw new Blocked(`On the device, \`${name}\` would take an absent \`${variable!.name}\` for present.`);
    });
}

/** The arguments that the construct's statements ask `present` about, and where each such call stands. */
function presenceTests({ accesses, procedure, site }: Region): { name: string; start: number; end: number }[] {
  if (!(procedure instanceof FortranScope) || !accesses.some(testsPresence)) return [];
  const { statements } = procedure.file.source;
  return statements
    .slice(firstAfter(statements, site.start), firstAfter(statements, site.to))
    .filter(({ sentinel }) => !sentinel)
    .flatMap((statement) => {
      const { tokens } = statement;
      return tokens
        .placesOf('present')
        .filter((at) => tokens.at(at + 1) === '(' && tokens.skip(at + 1) === at + 4)
        .filter((at) => procedure.variable(tokens.at(at + 2), site.start)?.optional)
        .map((at) => ({ name: tokens.at(at + 2), ...statement.placeOf({ from: at, to: at + 4 }) }));
    });
}

/** Rewrites the construct's tests of `present`, and returns the flags and scalars that it then needs. */
export function optionalStandIns(region: Region): readonly StandIn[] {
  const { site, file, spell } = region;
  const uses = usesIn(site.steps, site);
  if (uses.length > 0) assertNotHandedOn(region);
  const tests = presenceTests(region);
  if (uses.length + tests.length === 0) return NOTHING;
  const copied = uses
    .map(([first]) => first)
    .filter((one) => isSingle(one.variable!) && canHaveStandIn(one.variable!) && !region.isOnDevice(one));
  const flagged = new Set([...tests, ...copied].map(nameOf));
  for (const test of tests) file.writer.replaceWords(test, flagOf(test.name), 'optional');
  const flaggedIn = (text: string): string =>
    text.replace(PRESENCE_TEST, (test, name) => (flagged.has(name.toLowerCase()) ? flagOf(name) : test));
  const clauses = site.directive.clauses.map((clause) => ({ ...clause, items: clause.items.map(flaggedIn) }));
  site.directive = { ...site.directive, clauses };
  return [
    ...Array.from(flagged, (name) => ({
      outer: { declaration: `logical :: ${flagOf(name)}`, setting: `${flagOf(name)} = present(${spell(name)})` },
    })),
    ...copied.map(({ name, variable }) => {
      const copy = (to: string, from: string): StandIn['outer'] => ({
        declaration: `${sameTypeAs(variable!, from)} :: ${to}`,
        setting: `if (${flagOf(name)}) ${to} = ${from}`,
      });
      return { outer: copy(`pw_${name}`, spell(name)), inner: copy(spell(name), `pw_${name}`) };
    }),
  ];
}
