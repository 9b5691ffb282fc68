import { limitPassedBy } from '../loops/limits';
import { NOTHING } from '../loops/lists';
import type { Level } from '../loops/planner';
import { directive } from '../openmp/directive';
import { translateCompute, translateOrphanLoop } from './compute';
import { translateData, translateEnterData } from './data';
import { translateInit, translateSet } from './devices';
import { translateExitData } from './exit-data';
import { translateHostData } from './host-data';
import { Blocked } from './notes';
import { type AccDirective, clauseOf } from './parse';
import { type FilePort, type Site, sitesBelow } from './site';
import { translateUpdate } from './update';

/** What each language does its own way. */
export interface Declarations {
  routine(site: Site): void;
  declare(site: Site): void;
}

function translateAtomic(site: Site, file: FilePort): void {
  const kinds = site.directive.clauses.map(({ name }) => name).filter((name) => name !== 'if');
  if (kinds.length > 1 && !kinds.includes('capture'))
    throw new Blocked('It is two kinds of atomic at once.', 'acc-malformed');
  const kind = kinds.includes('capture') ? 'capture' : kinds[0];
  const closing = file.isFortran && (site.closer || kind === 'capture') ? [directive('end atomic')] : [];
  file.rewrite(site, [directive(kind ? `atomic ${kind}` : 'atomic')], 'atomic', closing);
}

function routineLevel(site: Site, file: FilePort): Level | undefined {
  const isOwn = (one: Site): boolean =>
    one.directive.argument[0]
      ? file.fold(one.directive.argument[0]) === site.procedure?.name
      : one.procedure === site.procedure;
  const has = (name: string): boolean =>
    file.routineDirectives.some((one) => isOwn(one) && clauseOf(one.directive, name));
  return has('gang') || has('worker') ? 'threads' : has('vector') ? 'lanes' : undefined;
}

/** Returns what finishes the construct once the sites inside it are done. */
function translateOne(
  site: Site,
  file: FilePort,
  declarations: Declarations,
  isOnDevice: boolean,
): (() => void) | void {
  const { name } = site.directive;
  const limit = isOnDevice
    ? undefined
    : limitPassedBy(
        name.endsWith('data') ? NOTHING : site.steps,
        site.procedure ? file.sitesIn(site.procedure).length : 0,
      );
  if (limit) throw new Blocked(`It is not ported, since ${limit}.`, 'acc-limit');
  if (site.directive.compute) return translateCompute(site, file);
  switch (name) {
    case 'loop':
      return isOnDevice ? undefined : translateOrphanLoop(site, routineLevel(site, file), file);
    case 'atomic':
      return translateAtomic(site, file);
    case 'data':
      return translateData(site, file);
    case 'host_data':
      return translateHostData(site, file);
    case 'enter data':
      return translateEnterData(site, file);
    case 'exit data':
      return translateExitData(site, file);
    case 'update':
      return translateUpdate(site, file);
    case 'routine':
      if (clauseOf(site.directive, 'bind'))
        throw new Blocked('OpenMP cannot bind a routine to another name on the device.');
      return declarations.routine(site);
    case 'declare':
      return declarations.declare(site);
    case 'wait':
      return file.rewrite(site, [directive('taskwait')], 'wait');
    case 'init':
      return translateInit(site, file);
    case 'set':
      return translateSet(site, file);
    default:
      return file.rewrite(site, [], name === 'cache' ? 'hint' : 'runtime');
  }
}

function isInHostCode(site: Site, file: FilePort): boolean {
  const isForHost = ({ directive: acc }: Site): boolean => !/^(?:loop|atomic|cache|routine|declare)$/.test(acc.name);
  return file.sitesIn(site.procedure).some(isForHost) && !routineLevel(site, file);
}

const isAsync = (acc: AccDirective): boolean => acc.name !== 'wait' && clauseOf(acc, 'async') !== undefined;

function translateSite(site: Site, file: FilePort, declarations: Declarations, isOnDevice: boolean): void {
  // NVIDIA's compilers pass over the directive of a loop that the host runs.
  if (!isOnDevice && site.directive.name === 'loop' && isInHostCode(site, file)) {
    file.rewrite(site, NOTHING, 'loop', NOTHING);
    return site.children.forEach((child) => translateSite(child, file, declarations, false));
  }
  let finish = undefined as (() => void) | void;
  const isDone = file.attempt(site, () => (finish = translateOne(site, file, declarations, isOnDevice)));
  const holdsLoops = !!site.directive.compute || site.directive.isLoop;
  if (isDone || !holdsLoops)
    site.children.forEach((child) => translateSite(child, file, declarations, isOnDevice || holdsLoops));
  else
    for (const inner of sitesBelow(site))
      file.notes.add('acc-unsupported', inner.start, 'The construct round this directive is not ported.');
  finish?.();
}

/** Translates every directive of a file, outermost first. */
export function translateSites(file: FilePort, declarations: Declarations): void {
  file.nest().forEach((site) => translateSite(site, file, declarations, false));
  const queued = file.sites.find((site) => isAsync(site.directive));
  if (queued) file.notes.add('acc-async', queued.start, 'This file puts work on async queues.');
}
