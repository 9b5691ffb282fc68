// Follows each allocation from the variable that receives it, through copies, returns and parameters, to its uses.
import type { UserFunction } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import type { Local } from '../../syntax/locals';
import { NONE, type Span } from '../../syntax/tokens';
import type { FilePort, Site } from '../file-port';
import { enclosingCall } from '../rules/calls';

const TAKES_BUFFER = /^cuda(?:Memcpy(?:Async)?|Memset|Free)$/;
const OTHER_ALLOCATION = /^cudaMalloc(?:Managed|Pitch|3D|Async)$/;
const NULL_POINTER = /^(?:nullptr|NULL|0)$/;

/** A variable that holds a buffer, by the place of its name. */
export interface Holder extends Site {
  local: Local;
}

export class Allocations {
  readonly holders = new Map<Local, Holder>();
  /** The functions that return a buffer. */
  readonly sources = new Set<UserFunction>();
  /** The `(` of each launch that is given one. */
  readonly launches: Site[] = [];
  /** The cast ahead of each allocation's `&`. */
  readonly casts: (Site & { span: Span })[] = [];
  readonly lost: (Site & { cause: string })[] = [];

  constructor(private readonly ports: readonly FilePort[]) {
    for (const site of this.sitesOf((word) => word.startsWith('cudaMalloc'))) {
      const word = site.region.tokens.at(site.at);
      if (word === 'cudaMalloc') this.start(site);
      else if (OTHER_ALLOCATION.test(word)) this.lose(site, `${word} has no form with buffers.`);
    }
    // The map grows as holders are found.
    for (const { port, region, at: first, local } of this.holders.values()) {
      for (let at = first + 1; at < local.until; at++) {
        const isUse =
          region.tokens.at(at) === region.tokens.at(first) && !/^(?:\.|->|::)$/.test(region.tokens.at(at - 1));
        if (isUse && region.localsAt(at).resolve(at) === local) this.follow({ port, region, at }, at + 1);
      }
    }
  }

  private sitesOf(matches: (word: string) => boolean): Site[] {
    return this.ports.flatMap((port) =>
      port.file.regions.flatMap((region) =>
        region.tokens.words.flatMap((word, at) => (matches(word) && !region.isDead(at) ? { port, region, at } : [])),
      ),
    );
  }

  private start(site: Site): void {
    const { region, at } = site;
    const { tokens } = region;
    const [first] = tokens.at(at + 1) === '(' ? tokens.arguments(at + 1) : [];
    const address = first && tokens.at(first.from) === '(' ? tokens.skip(first.from) : first?.from;
    if (!first || tokens.at(address) !== '&' || first.to !== address + 2 || !this.hold({ ...site, at: address + 1 }))
      return this.lose(site, 'This allocation does not go straight into a local pointer.');
    if (address > first.from) this.casts.push({ ...site, span: { from: first.from, to: address } });
  }

  /** Makes a holder of the variable that is named at the site, if it is a plain local pointer. */
  private hold({ port, region, at }: Site): boolean {
    const local = region.macro ? undefined : region.localsAt(at).resolve(at);
    if (!local) return false;
    const { shape, name } = local.declarator;
    const isPointer = shape.from === name - 1 && shape.to === name + 1 && region.tokens.at(shape.from) === '*';
    if (!isPointer || /\b(?:void|auto|static)\b/.test(region.tokens.text(local.declaration.specifiers))) return false;
    if (!this.holders.has(local)) this.holders.set(local, { port, region, at: name, local });
    return true;
  }

  /** Looks at what is done with the buffer that the tokens from the site up to `to` give. */
  private follow(site: Site, to: number): void {
    const { region, at } = site;
    const { tokens } = region;
    const [before, after] = [tokens.at(at - 1), tokens.at(to)];
    const call = enclosingCall(region, at);
    const callee = tokens.at(call?.callee ?? NONE);
    if (before === '&' && callee === 'cudaMalloc' && call?.position === 0) return;
    if (after === '=' && NULL_POINTER.test(tokens.at(to + 1)) && tokens.at(to + 2) === ';' && before !== '*') return;
    if (before === '=' && /^[,;]$/.test(after) && this.holdAssigned(site)) return;
    if (after === '=' && /^[;{}]$/.test(before) && this.isSource(region, to + 1)) return;
    if (before === 'return' && after === ';' && this.followReturn(site)) return;
    if (/^[({,]$/.test(before) && /^[)},]$/.test(after)) {
      const open = this.listAround(site);
      if (tokens.at(open - 1) === '>>>') return void this.launches.push({ ...site, at: open });
      if (tokens.at(open) === '{' && tokens.at(open - 1) === ':' && this.hold({ ...site, at: open - 2 })) return;
      if (call?.callee === open - 1 && (TAKES_BUFFER.test(callee) || this.followArgument(site, callee, call.position)))
        return;
    }
    this.lose(site, `${tokens.at(at)} is used here as a pointer.`);
  }

  private listAround({ region: { tokens }, at }: Site): number {
    let close = at;
    while (close < tokens.length && !/^[)}]$/.test(tokens.at(close))) close = tokens.skip(close);
    return tokens.partner(close);
  }

  private holdAssigned(site: Site): boolean {
    const { region, at } = site;
    const isDeclared = region.localsAt(at).resolve(at - 2)?.declarator.name === at - 2;
    return (isDeclared || /^[;{}]$/.test(region.tokens.at(at - 3))) && this.hold({ ...site, at: at - 2 });
  }

  private isSource(region: Region, at: number): boolean {
    const local = region.localsAt(at).resolve(at);
    return local
      ? this.holders.has(local)
      : [...this.sources].some(({ outline }) => outline.name === region.tokens.at(at));
  }

  /** A host function that is declared once, and so has one signature to change. */
  private onlyFunction({ port }: Site, name: string): UserFunction | undefined {
    const [only, other] = port.context.index.functions.get(name) ?? [];
    return only && !other && only.outline.body !== NONE && !only.region.macro && !only.outline.inClass
      ? only
      : undefined;
  }

  private followReturn(site: Site): boolean {
    const source = this.onlyFunction(site, site.region.functionAt(site.at)?.name ?? '');
    if (!source || source.region.tokens.at(source.outline.nameIndex - 1) !== '*' || source.outline.templateParameters)
      return false;
    if (this.sources.size === this.sources.add(source).size) return true;
    for (const call of this.sitesOf((word) => word === source.outline.name)) {
      if (call.region !== source.region || call.at !== source.outline.nameIndex)
        this.follow(call, call.region.tokens.skip(call.at + 1));
    }
    return true;
  }

  private followArgument(site: Site, name: string, position: number): boolean {
    const callee = this.onlyFunction(site, name);
    const parameter = callee?.region.tokens.arguments(callee.outline.parameters)[position];
    const port = this.ports.find(({ file }) => file === callee?.region.file);
    return !!parameter && this.hold({ port: port!, region: callee.region, at: parameter.to - 1 });
  }

  private lose(site: Site, cause: string): void {
    this.lost.push({ ...site, cause });
  }
}
