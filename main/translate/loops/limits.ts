import { accessesOf, type Step } from './model';

/** Analysis costs more than linear time in each of these. They lie well above what real programs reach. */
export const LIMITS = {
  nesting: 40,
  brackets: 100,
  statements: 5000,
  variables: 2000,
  directivesInProcedure: 1500,
  itemsInDirective: 1000,
};

function depthOf({ kind, children }: Step): number {
  return Number(kind !== 'block') + children.reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);
}

function hasDeepBrackets({ expression, children }: Step): boolean {
  const { tokens, from = 0, to = 0 } = expression ?? {};
  for (let [at, depth] = [from, 0]; at < to && to - from > LIMITS.brackets; at++) {
    if (tokens!.partner(at) >= 0) depth += Math.sign(tokens!.partner(at) - at);
    if (depth > LIMITS.brackets) return true;
  }
  return children.some(hasDeepBrackets);
}

/** Why statements are not analysed, if they or their procedure's count of directives pass a limit. */
export function limitPassedBy(steps: readonly Step[], directives: number): string | undefined {
  if (directives > LIMITS.directivesInProcedure)
    return `its procedure has more than ${LIMITS.directivesInProcedure} directives`;
  if (steps.some((step) => depthOf(step) > LIMITS.nesting))
    return `its statements are nested more than ${LIMITS.nesting} deep`;
  if (steps.some(hasDeepBrackets)) return `its brackets are nested more than ${LIMITS.brackets} deep`;
  if (steps.flatMap((step) => step.descendants()).length > LIMITS.statements)
    return `it holds more than ${LIMITS.statements} statements`;
  const accesses = accessesOf(steps);
  const isCrowded =
    accesses.length > LIMITS.variables && new Set(accesses.map(({ name }) => name)).size > LIMITS.variables;
  return isCrowded ? `it uses more than ${LIMITS.variables} variables` : undefined;
}
