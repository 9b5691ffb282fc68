import type { HostDirective } from '../openmp/host-directives';
import { encloses, type Place } from '../openmp/writer';
import { type FilePort, type Site, stepsRound } from './site';

const APPLIES_TO_NEXT =
  /^\s*(?:(?:parallel\s*)?(?:for|do|loop|workshare)\b|simd|taskloop|target(?!\s*(?:data|enter|exit|update))|teams|distribute|atomic)/i;
const ENDS_LOOP = /^\s*end\s*(?:parallel\s*)?do\b/i;
const MOVES_DATA = /^\s*target\s*(?:data|enter|exit|update)/i;
const KNOWS_ITS_THREAD = /omp_get_thread_num|set_device|device_num/i;
const CODE_LINE = /\n[ \t]*[^\s#!/*]/;
const FARTHEST_TWIN = 2000;

/** Whether only comments and directives lie between two directives. */
function areNeighbours(one: Place, other: Place, text: string): boolean {
  const [from, to] = [Math.min(one.end, other.end), Math.max(one.start, other.start)];
  return to - from < FARTHEST_TWIN && !CODE_LINE.test(text.slice(from, to));
}

/** Whether an OpenMP directive applies to a construct's own statements. */
function sharesStatements(site: Site, host: HostDirective, { conditionals }: FilePort): boolean {
  const { steps } = site;
  if (encloses(site, host.start) || (steps[0]?.start === host.governs && APPLIES_TO_NEXT.test(host.text))) return true;
  const endsItsLoop = steps.at(-1)?.end === host.follows && ENDS_LOOP.test(host.text);
  return endsItsLoop && conditionals.innermost(host.start) === conditionals.innermost(host.follows!);
}

/**
 * A loop over blocks is often shared among host threads for a CPU, and holds the kernels for a GPU. Threads would
 * then launch those at once, on data that is not theirs alone.
 * A build with both, or a loop that asks for its thread or device, means that.
 */
function sharesLoopRound(site: Site, host: HostDirective, { conditionals, text, facts }: FilePort): boolean {
  const { body } = site.procedure!;
  if (host.start > site.start || !APPLIES_TO_NEXT.test(host.text)) return false;
  return (
    conditionals.innermost(host.start) === conditionals.innermost(host.governs) &&
    stepsRound(site).some(({ start }) => start === host.governs) &&
    !facts.isBuiltWithThreads &&
    !KNOWS_ITS_THREAD.test(text.slice(body.start, body.end))
  );
}

function clash(site: Site, host: HostDirective, file: FilePort): boolean {
  const { compute, isLoop, name } = site.directive;
  const isClose =
    ((!!compute || isLoop || name === 'atomic') && sharesStatements(site, host, file)) ||
    (!!compute && sharesLoopRound(site, host, file)) ||
    // Data that one procedure entered twice and another released once would never come back.
    (MOVES_DATA.test(host.text) && areNeighbours(site, host, file.text));
  return isClose && !file.conditionals.exclusive(site.start, host.start);
}

/**
 * Code may carry both OpenMP, for the host or a device, and OpenACC, and be built with one or the other.
 * Returns the OpenMP directives of each procedure in which the two would apply to the same statements or data.
 */
export function clashingHostDirectives(all: readonly HostDirective[], file: FilePort): HostDirective[] {
  if (all.length === 0) return [];
  const { conditionals, text } = file;
  const isChosenByGuard = ({ start }: Place): boolean =>
    conditionals
      .around(start)
      .some(({ lines }) => lines.some((line) => text.slice(line.start, line.end).includes('_OPENACC')));
  const active = all.filter(
    (host) => !isChosenByGuard(host) && !/^\s*(?:declare|threadprivate|end\s*declare)/i.test(host.text),
  );
  const clashing = new Set<HostDirective>();
  for (const procedure of new Set(file.sites.map((site) => site.procedure))) {
    const own = procedure ? active.filter(({ start }) => procedure.body.contains(start)) : [];
    if (file.sitesIn(procedure).some((site) => own.some((host) => clash(site, host, file))))
      own.forEach((host) => clashing.add(host));
  }
  return [...clashing];
}
