import type { Step } from './model';

/** Analysis costs more than linear time in each of these. They lie well above what real programs reach. */
export const LIMITS = { nesting: 40, directivesInProcedure: 1500, itemsInDirective: 1000 };

function depthOf({ kind, children }: Step): number {
  return Number(kind !== 'block') + children.reduce((deepest, child) => Math.max(deepest, depthOf(child)), 0);
}

/** Why statements are not analysed, if they or their procedure's count of directives pass a limit. */
export function limitPassedBy(steps: readonly Step[], directives: number): string | undefined {
  if (directives > LIMITS.directivesInProcedure)
    return `its procedure has more than ${LIMITS.directivesInProcedure} directives`;
  return steps.some((step) => depthOf(step) > LIMITS.nesting)
    ? `its statements are nested more than ${LIMITS.nesting} deep`
    : undefined;
}
