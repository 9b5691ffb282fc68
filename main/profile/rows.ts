import type { Project } from '../build/project';
import { definitionOf, type Place } from './places';
import type { Recording, Site } from './record';
import type { ProfileRow, Span } from './types';

const LAUNCHES = [
  /(\w+)\s*(?:<[^;]*?>\s*)?<<</,
  /hipLaunchKernelGGL\(\s*\(?(?:HIP_KERNEL_NAME\()?(?:\w+::)*(\w+)/,
  /pw::launch(?:<[^>]*>)?\(\[\]\([^)]*\)\s*\{\s*(?:\w+::)*(\w+)/,
  /pw::launch<(?:\w+::)*(\w+)/,
];
/** A call's line may be any of its statement's. */
const LONGEST_STATEMENT = 6;

function launchedAt({ code }: Project, { file, line }: Place): string | undefined {
  const lines = code.get(file)!.split('\n', line).slice(-LONGEST_STATEMENT);
  const start = lines.slice(0, -1).findLastIndex((text) => /[;{}]\s*(\/\/.*)?$/.test(text)) + 1;
  const statement = lines.slice(start).join(' ');
  return LAUNCHES.map((pattern) => pattern.exec(statement)?.[1]).find(Boolean);
}

/** The kernel's own name, in the type that a port's launch or a SYCL program gives it. */
export function kernelIn(symbol: string): string | undefined {
  const ported = /call_of<&\(?(?:void )?(?:(?:\w+|\(anonymous namespace\))::)*(\w+)/.exec(symbol);
  return (ported ?? /(?:^|^typeinfo name for |::)(\w+)$/.exec(symbol))?.[1];
}

/** A function as its author named it, without the marks of C++, Fortran modules and outlined regions. */
function plainName(symbol: string): string {
  const name = symbol.replace(/^.*(?:_MOD_|^_Q\w*?P)/, '').replaceAll('(anonymous namespace)::', '');
  return /^(?:MAIN__|_QQmain)/.test(name) ? 'main' : (/(\w+)(?:[(<.]|$)/.exec(name)?.[1] ?? name);
}

function rowOf(project: Project, { kind, name: symbol }: Site, places: Place[]): Omit<ProfileRow, 'calls' | 'seconds'> {
  // CUDA and HIP reach the runtime through a stub that has the kernel's own lines.
  const launch = kind === 'kernel' ? places.slice(0, 3).find((place) => launchedAt(project, place)) : undefined;
  const place: Place | undefined = launch ?? places[0];
  const kernel = kind === 'kernel' ? (kernelIn(symbol) ?? (launch && launchedAt(project, launch))) : undefined;
  const owner = place && plainName(place.inFunction);
  const name = kind === 'copy' ? [symbol, owner].filter(Boolean).join(' in ') : (kernel ?? owner ?? kind);
  return { kind, name, file: place?.file, line: place?.line };
}

/** Sums the sites by their line in the project, longest first. */
export function tabulate(
  project: Project,
  { sites, spans }: Recording,
  places: Place[][],
): { rows: ProfileRow[]; timeline: Span[] } {
  const byPlace = new Map<string, ProfileRow>();
  const rowsOfSites = sites.map((site, index) => {
    const blank = rowOf(project, site, places[index]);
    const key = JSON.stringify(blank);
    const row = byPlace.get(key) ?? { ...blank, calls: 0, seconds: 0 };
    byPlace.set(key, row);
    row.calls += site.calls;
    row.seconds += site.seconds;
    if (site.bytes > 0) row.bytes = (row.bytes ?? 0) + site.bytes;
    return row;
  });
  const rows = [...byPlace.values()].filter(({ calls }) => calls > 0).sort((a, b) => b.seconds - a.seconds);
  const owners = new Set(places.flat().map(({ inFunction }) => plainName(inFunction)));
  const isNamedKernel = ({ kind, name }: ProfileRow): boolean =>
    kind === 'kernel' && (project.model === 'cuda' || project.model === 'hip' || !owners.has(name));
  for (const row of rows.filter(isNamedKernel)) row.definition = definitionOf(project, row.name);
  const indices = new Map(rows.map((row, index) => [row, index]));
  const timeline = spans.map((span) => ({ ...span, row: indices.get(rowsOfSites[span.row])! }));
  return { rows, timeline: timeline.sort((a, b) => a.start - b.start) };
}

/**
 * The time of a row's counterpart in another profile. Lines move with edits and with porting, so rows of one name
 * pair up in source order, and only if both sides have as many.
 */
export function counterpartSeconds(row: ProfileRow, rows: ProfileRow[], others: ProfileRow[]): number | undefined {
  const [ours, theirs] = [rows, others].map((list) =>
    list
      .filter(({ kind, name }) => name === row.name && (kind === 'copy') === (row.kind === 'copy'))
      .sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0)),
  );
  return ours.length === theirs.length ? theirs[ours.indexOf(row)].seconds : undefined;
}
