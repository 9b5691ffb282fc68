// Finds the `#if` groups that cut through a directive or a statement, so that reading all their branches misleads.
import { isStructural } from '../loops/fortran-macros';
import { FortranScope } from '../loops/fortran-scope';
import { groupBy } from '../loops/lists';
import { type Access, accessesOf, type Step } from '../loops/model';
import { encloses } from '../openmp/writer';
import type { Branch, Conditionals, PreprocessorLine } from '../syntax/conditionals';
import { firstAfter } from '../syntax/spans';
import type { FilePort, Site } from './site';

export interface Tangle {
  /** The group's `#if`. */
  test: PreprocessorLine;
  /** Whether a port that ignores it could build and be wrong. */
  isHarmful: boolean;
}

/** The outermost branch that holds one offset and not the other. */
function branchOnlyAt(offset: number, other: number, conditionals: Conditionals): Branch | undefined {
  if (conditionals.innermost(offset) === conditionals.innermost(other)) return undefined;
  const shared = conditionals.around(other);
  return conditionals.around(offset).find((branch, depth) => branch !== shared[depth]);
}

/** A directive that governs the next statement governs another one in each branch. */
function choiceOfStatement({ directive, steps, start }: Site, file: FilePort): Branch | undefined {
  const governsNext = !file.isFortran || directive.isLoop || directive.name === 'atomic';
  return governsNext && steps.length > 0 ? branchOnlyAt(steps[0].start, start, file.conditionals) : undefined;
}

/** Constructs that stand for each other in different branches each ask something else of the loop directives inside. */
function choiceOfConstruct(site: Site, position: number, { sites, conditionals }: FilePort): Branch | undefined {
  if (!site.directive.compute || !conditionals.innermost(site.start)) return undefined;
  let [other, hasLoops] = [undefined as Site | undefined, false];
  for (let at = position + 1; at < sites.length && encloses(site, sites[at].start); at++) {
    if (!conditionals.exclusive(site.start, sites[at].start)) hasLoops ||= sites[at].directive.isLoop;
    else if (sites[at].directive.compute) other = sites[at];
  }
  return other && hasLoops ? branchOnlyAt(site.start, other.start, conditionals) : undefined;
}

/** Array assignments may become loops, which a `workshare` in another branch does not take. */
function choiceOfWorkshare({ start, steps }: Site, { isFortran, conditionals, text }: FilePort): Branch | undefined {
  const branch = isFortran && steps.length > 0 ? branchOnlyAt(start, steps[0].start, conditionals) : undefined;
  return branch && /workshare/i.test(text.slice(branch.lines[0].start, steps[0].start)) ? branch : undefined;
}

function isDeclaredUnderTest({ name, variable }: Access, { start, procedure }: Site, file: FilePort): boolean {
  const isUnderTest = (offset: number): boolean => !!branchOnlyAt(offset, start, file.conditionals);
  if (!(procedure instanceof FortranScope))
    return !!variable && variable.offset >= 0 && variable.offset < start && isUnderTest(variable.offset);
  const mentions = [procedure, procedure.parent]
    .flatMap((scope) => scope?.unit.specification ?? [])
    .filter(({ tokens }) => tokens.has(name));
  return mentions.length > 0 && mentions.every((statement) => isUnderTest(statement.start));
}

/** A clause cannot name a variable that only some builds declare. */
function choiceOfVariables(site: Site, file: FilePort): Branch | undefined {
  const { preprocessor, conditionals } = file;
  let at = firstAfter(preprocessor, site.start);
  while (preprocessor[at]?.name === 'pragma') at++;
  if (at === preprocessor.length || preprocessor[at].start > site.to) return undefined;
  const seen = new Set<string>();
  for (const access of accessesOf(site.steps)) {
    const branch = access.mode !== 'call' && branchOnlyAt(access.step.start, site.start, conditionals);
    if (!branch || seen.has(access.name)) continue;
    seen.add(access.name);
    if (isDeclaredUnderTest(access, site, file)) return branch;
  }
  return undefined;
}

/** A statement that starts or ends in a branch, as a loop does whose head is written twice. */
function cutThrough({ kind, start, end }: Step, { isFortran, conditionals }: FilePort): Branch | undefined {
  if (isFortran && kind === 'block') return undefined;
  return branchOnlyAt(start, end - 1, conditionals) ?? branchOnlyAt(end - 1, start, conditionals);
}

/** The outermost statement round a preprocessor line that starts or ends in a branch. */
function cutAt(offset: number, body: Step, file: FilePort): { step: Step; branch: Branch } | undefined {
  for (let step = body.childAt(offset); step; step = step.childAt(offset)) {
    const branch = cutThrough(step, file);
    if (branch) return { step, branch };
  }
  return undefined;
}

/** `sites` are those of the procedure. */
function addCutsIn(body: Step, sites: readonly Site[], file: FilePort): void {
  const { preprocessor, tangles, text } = file;
  for (let at = firstAfter(preprocessor, body.start); at < preprocessor.length; at++) {
    const { name, start } = preprocessor[at];
    if (start >= body.end) break;
    const cut = name !== 'pragma' && name !== 'define' && name !== 'include' && cutAt(start, body, file);
    if (!cut) continue;
    const [test] = cut.branch.lines;
    const isHarmful = sites.some((site) => (site.directive.compute || site.directive.isLoop) && encloses(site, start));
    const mayMislead = name.startsWith('el') || text.slice(test.start, test.end).includes('_OPENACC');
    if (isHarmful || (cut.step.kind !== 'plain' && mayMislead)) tangles.push({ test, isHarmful });
  }
}

/** Each definition of a Fortran macro may open or close other loops. */
function addChoicesOfMacros({ preprocessor, conditionals, text, tangles }: FilePort): void {
  for (const { name, start, end } of preprocessor) {
    const branch = name === 'define' && conditionals.innermost(start);
    if (branch && isStructural(text.slice(start, end).replace(/^#\s*define\s+\w+(?:\(.*?\))?/, '')))
      tangles.push({ test: branch.lines[0], isHarmful: false });
  }
}

export function addTangles(file: FilePort): void {
  const { sites, tangles } = file;
  if (file.isFortran) addChoicesOfMacros(file);
  sites.forEach((site, at) => {
    const branch = choiceOfStatement(site, file) ?? choiceOfConstruct(site, at, file);
    if (branch) tangles.push({ test: branch.lines[0], isHarmful: true });
    const mild = site.directive.compute && (choiceOfWorkshare(site, file) ?? choiceOfVariables(site, file));
    if (mild) tangles.push({ test: mild.lines[0], isHarmful: false });
  });
  groupBy(sites, ({ procedure }) => procedure?.body).forEach((own, body) => body && addCutsIn(body, own, file));
}

/** For a directive that finds no statement of its kind: the code that comes next may be another branch's. */
export function addTangleAhead(start: number, next: number, { conditionals, tangles }: FilePort): void {
  const branch = branchOnlyAt(next, start, conditionals);
  if (branch) tangles.push({ test: branch.lines[0], isHarmful: false });
}

/** The group of the first preprocessor line between a directive's continuation lines, if that is a conditional. */
export function tangleAfter(offset: number, { preprocessor, conditionals }: FilePort): Tangle | undefined {
  const { name, start, end } = preprocessor[firstAfter(preprocessor, offset)];
  const branch = /^(?:if|el|endif)/.test(name) && conditionals.innermost(name.startsWith('if') ? end : start);
  return branch ? { test: branch.lines[0], isHarmful: true } : undefined;
}
