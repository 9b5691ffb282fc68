// int lane() { return threadIdx.x; }  ->  int lane(const pw::nd_item &item) { return item.get_local_id(2); }
// out[lane()] = 1;                    ->  out[lane(item)] = 1;
// Calls are matched by name, so every function of one name gets the parameter.
import { Space, type UserFunction } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import { NONE } from '../../syntax/tokens';
import type { PortContext } from '../context';
import type { FilePort, Site } from '../file-port';

const RULE = 'sycl.work-item-parameter';

export class ItemPassing {
  readonly name: string;
  readonly parameter: string;
  private readonly context: PortContext;
  /** The functions and macros that name the work-item themselves. */
  private readonly users = new Set<string>();

  constructor(private readonly ports: readonly FilePort[]) {
    this.context = ports[0].context;
    const words = new Set(ports.flatMap(({ file }) => file.regions.flatMap(({ tokens }) => tokens.words)));
    let name = words.has('item') ? 'work_item' : 'item';
    while (words.has(name)) name += '_';
    this.name = name;
    this.parameter = `const pw::nd_item &${name}`;
  }

  /** The work-item's name, for code at the site. */
  use(site: Site): string {
    const { port, region, at } = site;
    const owner = region.functionAt(at);
    port.topics.add('work_item');
    if (owner && !this.context.device.contains(region, owner.from))
      this.refuse(site, 'This code needs the work-item, and is not in a device function.');
    else this.users.add(owner?.name ?? region.macro?.name ?? '');
    this.capture(site);
    return this.name;
  }

  /** Gives the parameter to kernels and to whatever leads to a use. `holders` has a name for each local memory slot. */
  passDown(holders: readonly string[]): void {
    const { device, index } = this.context;
    const reaching = holders.map((holder) => device.namesReaching([holder]));
    const needing = device.namesReaching(this.users);
    const declarations = new Map<Region, Set<number>>();
    for (const port of this.ports) {
      for (const region of port.file.regions) {
        declarations.set(region, new Set(region.outline.functions.map(({ nameIndex }) => nameIndex)));
        for (const outline of region.outline.functions) {
          const site = { port, region, at: outline.nameIndex };
          if (this.isKernel({ region, outline })) {
            const slots = reaching.flatMap((names, number) => (names.has(outline.name) ? number : []));
            const own = `const pw::kernel_item<${slots.join(', ')}> &${this.name}`;
            this.prepend(site, outline.parameters, slots.length > 0 ? own : this.parameter);
          } else if (!needing.has(outline.name) || !this.calleesNamed(outline.name, region).length) continue;
          else if (/^(?:operator\b|~)/.test(outline.name) || outline.name === outline.scope.at(-1))
            this.refuse(site, 'An operator, constructor or destructor needs the work-item.');
          else this.prepend(site, outline.parameters, this.parameter);
        }
      }
    }
    for (const port of this.ports) {
      for (const region of port.file.regions) {
        region.tokens.words.forEach((word, at) => {
          const isMention = at >= region.from && needing.has(word) && !declarations.get(region)!.has(at);
          if (isMention && index.functions.has(word)) this.passTo({ port, region, at });
          else if (isMention && device.contains(region, at) && !region.localsAt(at).resolve(at))
            this.capture({ port, region, at });
        });
      }
    }
  }

  private isKernel({ region, outline }: UserFunction): boolean {
    return !!(this.context.index.spaceOf(region, outline) & Space.kernel);
  }

  /** The functions of a name that a region sees, unless all of them are kernels or for the host alone. */
  private calleesNamed(name: string, { file }: Region): UserFunction[] {
    const { index } = this.context;
    const callees = index.visibleFunctions(name, file).filter((one) => !this.isKernel(one));
    return callees.some(({ region, outline }) => index.spaceOf(region, outline) & Space.device) ? callees : [];
  }

  private passTo(site: Site): void {
    const { region, at } = site;
    const { tokens } = region;
    const name = tokens.at(at);
    const isMember = /^(?:\.|->)$/.test(tokens.at(at - 1));
    const callees = this.calleesNamed(name, region).filter(({ outline }) => !isMember || outline.scope.length > 0);
    const isOther =
      tokens.at(at - 2) === 'std' ||
      region.macro?.parameters?.includes(name) ||
      (!isMember && region.localsAt(at).resolve(at));
    if (callees.length === 0 || isOther || callees.some(({ outline }) => outline.scope.at(-1) === name)) return;
    const open = (tokens.at(at + 1) === '<' ? tokens.closingAngle(at + 1) : at) + 1;
    const isOnDevice = this.context.device.contains(region, at);
    if (open > at && tokens.at(open) === '(') {
      const isForHost = callees.some((one) => this.context.index.spaceOf(one.region, one.outline) !== Space.device);
      if (isOnDevice) this.prepend(site, open, this.use(site));
      else if (isForHost) this.prepend(site, open, 'pw::host_item()');
    } else if (!isMember && tokens.at(at - 1) !== '::' && (isOnDevice || region.functionAt(at))) {
      this.refuse(site, `${name} needs the work-item, and is named here without a call.`);
    }
  }

  private prepend({ port, region }: Site, open: number, text: string): void {
    const { tokens } = region;
    if (open === NONE) return;
    port.topics.add(text.startsWith('pw::host') ? 'printing' : 'work_item');
    if (tokens.at(open + 1) === 'void' && tokens.at(open + 2) === ')') port.rename(region, open + 1, text, RULE);
    else port.rename(region, open, `(${text}${tokens.at(open + 1) === ')' ? '' : ', '}`, RULE);
  }

  /** Lambdas with no default capture must name the work-item. */
  private capture({ port, region, at }: Site): void {
    const { tokens } = region;
    for (const { from, body, to } of region.localsAt(at).lambdas) {
      const hasDefault = /^[&=]$/.test(tokens.at(from + 1)) && !tokens.isName(from + 2);
      if (at < body || at >= to || hasDefault || port.isRepeat(`item ${tokens.start(from)}`)) continue;
      const isEmpty = tokens.at(from + 1) === ']' && !port.isRepeat(`capture ${tokens.start(from + 1)}`);
      port.rename(region, from, `[&${this.name}${isEmpty ? '' : ', '}`, RULE);
    }
  }

  private refuse({ port, region, at }: Site, cause: string): void {
    port.note('sycl-not-standard', region, at, cause);
  }
}
