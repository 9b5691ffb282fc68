import { accessesOf, descendantsOf, nameOf, type Step } from './model';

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

function hasDeepBrackets({ expression }: Step): boolean {
  if (!expression || expression.to - expression.from <= LIMITS.brackets) return false;
  const { tokens, from, to } = expression;
  for (let at = from, depth = 0; at < to; at++) {
    if (tokens.partner(at) >= 0) depth += Math.sign(tokens.partner(at) - at);
    if (depth > LIMITS.brackets) return true;
  }
  return false;
}

/** Why statements are not analysed, if they or their procedure's count of directives pass a limit. */
export function limitPassedBy(steps: readonly Step[], directives: number): string | undefined {
  if (directives > LIMITS.directivesInProcedure)
    return `its procedure has more than ${LIMITS.directivesInProcedure} directives`;
  if (steps.length === 0) return undefined;
  const all = descendantsOf(steps);
  if (all.length > LIMITS.nesting && steps.some((step) => depthOf(step) > LIMITS.nesting))
    return `its statements are nested more than ${LIMITS.nesting} deep`;
  if (all.some(hasDeepBrackets)) return `its brackets are nested more than ${LIMITS.brackets} deep`;
  if (all.length > LIMITS.statements) return `it holds more than ${LIMITS.statements} statements`;
  const accesses = accessesOf(steps);
  const isCrowded = accesses.length > LIMITS.variables && new Set(accesses.map(nameOf)).size > LIMITS.variables;
  return isCrowded ? `it uses more than ${LIMITS.variables} variables` : undefined;
}
