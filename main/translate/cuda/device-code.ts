import { addTo } from '../../lists';
import type { Lambda } from '../syntax/locals';
import type { FunctionOutline } from '../syntax/outline';
import { NONE, type Span } from '../syntax/tokens';
import { type ProjectIndex, Space } from './project-index';
import type { Region } from './source-file';

/** The body of a device function or lambda, or of a macro that device code uses. */
export interface DeviceBody extends Span {
  name: string;
  region: Region;
  /** The function that is or holds this body; undefined for a macro. */
  owner: FunctionOutline | undefined;
}

const RUNS_ON_DEVICE = Space.kernel | Space.device;

const holds = (spans: readonly Span[], index: number): boolean =>
  spans.some(({ from, to }) => from <= index && index < to);

function runsOnDevice(project: ProjectIndex, region: Region, outline: FunctionOutline): boolean {
  if (project.spaceOf(region, outline) & RUNS_ON_DEVICE) return true;
  // A member's definition may leave out the qualifiers of its declaration.
  if (outline.inClass || outline.scope.length === 0) return false;
  const members = project.functions
    .get(outline.name)
    ?.filter((other) => other.outline.inClass && other.outline.scope.at(-1) === outline.scope.at(-1));
  return !!members?.length && members.every((other) => project.spaceOf(other.region, other.outline) & RUNS_ON_DEVICE);
}

function deviceLambdasOf(project: ProjectIndex, region: Region, owner: FunctionOutline): Lambda[] {
  if (!(project.spaceIn(region, region.bodyOf(owner)) & Space.device)) return [];
  return region.localsOf(owner).lambdas.filter(({ from, body: to }) => project.spaceIn(region, { from, to }));
}

/** What `DeviceCode.contains` says of a function, without reading the rest of the project. */
export function isInDeviceFunction(project: ProjectIndex, region: Region, index: number): boolean {
  const owner = region.functionAt(index);
  return !!owner && (runsOnDevice(project, region, owner) || holds(deviceLambdasOf(project, region, owner), index));
}

/** Which of a project's code runs on the device, and what calls what there. Calls are matched by name alone. */
export class DeviceCode {
  readonly bodies: DeviceBody[] = [];
  private readonly macros = new Set<Region>();
  private readonly functions = new Set<FunctionOutline>();
  private readonly lambdas = new Map<FunctionOutline, Span[]>();
  /** The bodies that mention each word. */
  private readonly mentions = new Map<string, DeviceBody[]>();

  constructor(private readonly project: ProjectIndex) {
    for (const file of project.files) {
      for (const region of file.regions)
        for (const outline of region.outline.functions) this.addFunction(region, outline);
    }
    // The list grows as macros are found.
    for (const body of this.bodies) this.addMentions(body);
  }

  contains(region: Region, index: number): boolean {
    const owner = region.functionAt(index);
    if (!owner) return this.macros.has(region);
    return this.functions.has(owner) || holds(this.lambdas.get(owner) ?? [], index);
  }

  bodiesMentioning(word: string): readonly DeviceBody[] {
    return this.mentions.get(word) ?? [];
  }

  /** The given words, and the names of the device functions and macros that lead to one of them. */
  namesReaching(words: Iterable<string>): Set<string> {
    const reached = new Set(words);
    for (const word of reached) for (const body of this.bodiesMentioning(word)) if (body.name) reached.add(body.name);
    return reached;
  }

  private addFunction(region: Region, owner: FunctionOutline): void {
    if (owner.body === NONE) return;
    const body = region.bodyOf(owner);
    if (runsOnDevice(this.project, region, owner)) {
      this.functions.add(owner);
      // Member initialisers are part of a constructor's code.
      this.bodies.push({ from: region.tokens.skip(owner.parameters), to: body.to, name: owner.name, region, owner });
    } else {
      const lambdas = deviceLambdasOf(this.project, region, owner);
      if (lambdas.length > 0) this.lambdas.set(owner, lambdas);
      this.bodies.push(...lambdas.map(({ body: from, to }) => ({ from, to, name: '', region, owner })));
    }
  }

  private addMentions(body: DeviceBody): void {
    const { tokens } = body.region;
    for (let at = body.from; at < body.to; at++) {
      const word = tokens.at(at);
      if (word.length === 1 && !tokens.isName(at)) continue;
      const known = this.mentions.get(word);
      if (known?.at(-1) === body) continue;
      addTo(this.mentions, word, body);
      if (known) continue;
      for (const { kind, region } of this.project.names.get(word) ?? []) {
        if (kind !== 'macro' || region.outline.functions.length > 0) continue;
        this.macros.add(region);
        this.bodies.push({ from: region.from, to: region.tokens.length, name: word, region, owner: undefined });
      }
    }
  }
}
