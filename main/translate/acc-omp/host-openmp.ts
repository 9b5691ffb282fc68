import type { HostDirective } from '../openmp/host-directives';
import { encloses, type Place } from '../openmp/writer';
import type { FilePort, Site } from './site';

const APPLIES_TO_NEXT =
  /^\s*(?:(?:parallel\s*)?(?:for|do|loop|workshare)\b|simd|taskloop|target(?!\s*(?:data|enter|exit|update))|teams|distribute|atomic)/i;
const ENDS_LOOP = /^\s*end\s*(?:parallel\s*)?do\b/i;
const MOVES_DATA = /^\s*target\s*(?:data|enter|exit|update)/i;
const CODE_LINE = /\n[ \t]*[^\s#!/*]/;
const FARTHEST_TWIN = 2000;

/** Whether only comments and directives lie between two directives. */
function areNeighbours(one: Place, other: Place, text: string): boolean {
  const [from, to] = [Math.min(one.end, other.end), Math.max(one.start, other.start)];
  return to - from < FARTHEST_TWIN && !CODE_LINE.test(text.slice(from, to));
}

/**
 * Code may carry both OpenMP, for the host or a device, and OpenACC, and be built with one or the other.
 * Returns the OpenMP directives of each procedure in which the two would apply to the same statements.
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
  const endsItsLoop = ({ steps }: Site, host: HostDirective): boolean =>
    steps.at(-1)?.end === host.follows &&
    ENDS_LOOP.test(host.text) &&
    conditionals.innermost(host.start) === conditionals.innermost(host.follows!);
  const clashes = (site: Site, host: HostDirective): boolean =>
    (encloses(site, host.start) ||
      (site.steps[0]?.start === host.governs && APPLIES_TO_NEXT.test(host.text)) ||
      endsItsLoop(site, host)) &&
    !conditionals.exclusive(site.start, host.start);
  const sites = file.sites.filter(
    ({ directive }) => directive.compute || directive.isLoop || directive.name === 'atomic',
  );
  // Data that one procedure entered twice and another released once would never come back.
  const repeats = (site: Site, host: HostDirective): boolean =>
    MOVES_DATA.test(host.text) && areNeighbours(site, host, text) && !conditionals.exclusive(site.start, host.start);
  const clashing = [
    ...sites.filter((site) => active.some((host) => clashes(site, host))),
    ...file.sites.filter((site) => active.some((host) => repeats(site, host))),
  ];
  const bodies = new Set(clashing.map(({ procedure }) => procedure?.body));
  return active.filter(({ start }) => [...bodies].some((body) => body?.contains(start)));
}
