import { flatMapped, putNamed } from '../loops/lists';
import { nameOf, type Step } from '../loops/model';
import { type Level, type LoopRequest, unmarked } from '../loops/planner';
import type { Reduction } from '../loops/sharing';
import { clauseItems, readItems } from './items';
import { Blocked } from './notes';
import { clauseOf, isOne, itemsOf } from './parse';
import type { FilePort, Site } from './site';

const LEVELS: { clause: string; level: Level }[] = [
  { clause: 'gang', level: 'teams' },
  { clause: 'worker', level: 'threads' },
  { clause: 'vector', level: 'lanes' },
];
const TO_BE_PROVED = unmarked('auto');
const SERIAL = unmarked('serial');

export function reductionsOf(sites: readonly Site[], file: FilePort): readonly Reduction[] {
  const reductions: Reduction[] = [];
  sites.forEach((site) =>
    site.directive.clauses.forEach(({ name: kind, modifier }, position) => {
      if (kind !== 'reduction') return;
      clauseItems(site, file, position).forEach(({ name, names, text }) => {
        if (names.length > 1) throw new Blocked(`OpenMP cannot reduce into a member, \`${text}\`.`);
        putNamed(reductions, { name, operator: modifier === '-' ? '+' : modifier, item: text });
      });
    }),
  );
  return reductions;
}

function privatesOf({ concurrent }: Step, sites: readonly Site[], file: FilePort): string[] {
  const items = flatMapped(sites, (site) => readItems(site, file, 'private'));
  const member = items.find(({ names }) => names.length > 1);
  if (member) throw new Blocked(`OpenMP cannot make a member private, \`${member.text}\`.`);
  const names = items.map(nameOf);
  if (!concurrent) return names;
  const locals = concurrent.locality.tokens.text(concurrent.locality).matchAll(/\blocal\s*\(([^)]*)/gi);
  return [...names, ...[...locals].flatMap((match) => match[1].toLowerCase().match(/\w+/g) ?? [])];
}

/** How many loops all of a loop's directives take in. */
function depthOf(sites: readonly Site[]): number {
  const depths = sites.map(
    ({ directive }) => itemsOf(directive, 'tile').length || Number(clauseOf(directive, 'collapse')?.items[0]) || 1,
  );
  return depths.length > 0 ? Math.min(...depths) : 1;
}

/** What a loop's own directives, and the construct round it, ask for. */
export function requestOf(
  loop: Step,
  sites: readonly Site[],
  { directive: construct }: Site,
  file: FilePort,
): LoopRequest {
  const isMarked = sites.length > 0;
  const isConcurrent = !!loop.concurrent || (loop.inline && !!loop.parent?.concurrent);
  if (!isMarked && !isConcurrent) {
    const hasOneThread = isOne(construct, 'num_gangs') && isOne(construct, 'vector_length');
    return construct.compute === 'kernels' && !hasOneThread ? TO_BE_PROVED : SERIAL;
  }
  const clauses = flatMapped(sites, ({ directive }) => directive.clauses).map(nameOf);
  const levels = LEVELS.filter(({ clause }) => clauses.includes(clause)).map(({ level }) => level);
  const isConfined =
    isOne(construct, 'num_gangs') &&
    (levels.join() === 'teams' || (isOne(construct, 'vector_length') && !levels.includes('threads')));
  let mode: LoopRequest['mode'] = 'independent';
  if (construct.compute === 'serial' || clauses.includes('seq') || isConfined) mode = 'serial';
  else if (clauses.includes('auto')) mode = 'auto';
  else if (construct.compute === 'kernels' && !clauses.includes('independent') && !isConcurrent) mode = 'auto';
  return {
    mode,
    isMarked,
    levels,
    collapse: loop.concurrent?.controls.length ?? depthOf(sites),
    private: privatesOf(loop, sites, file),
    reductions: reductionsOf(sites, file),
  };
}
