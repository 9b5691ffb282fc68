import { askDevices, detectDevices, type Inquiry } from '../devices/detect';
import type { Device } from '../devices/types';
import { readConfig } from '../jobs/config';
import type { Profile } from '../jobs/config-schema';
import type { Environment, Host } from '../jobs/host';
import { openHost } from '../jobs/hosts';
import { discoverFamily, type Found, type Ground, isUsable, openProfile } from './discover';
import { FAMILIES } from './families';
import type { Family, Toolchain } from './family';
import { isolate, loadedRoots } from './isolation';
import type { Model } from './types';

const OWN_ENVIRONMENT = 'python-project';

/** A host's toolchains and devices. Each is looked for when first asked for, and once. */
export class Machine {
  private readonly known = new Map<Family | Profile, Promise<Found[]>>();
  private listed?: Promise<Device[]>;

  private constructor(
    private readonly ground: Ground,
    private readonly profiles: Profile[],
    private readonly inquiry: Inquiry,
  ) {}

  static async open(hostId: string | undefined, inquiry: Inquiry): Promise<Machine> {
    const config = await readConfig();
    const host = await openHost(hostId ?? 'local', config, inquiry.signal);
    const inherited = await host.environment();
    const ground = { host, inherited, roots: await loadedRoots(host, inherited), signal: inquiry.signal };
    const profiles = config.profiles.filter((profile) => (profile.host ?? 'local') === host.id);
    return new Machine(ground, profiles, inquiry);
  }

  get host(): Host {
    return this.ground.host;
  }

  /** The host's environment with no toolchain loaded. */
  get bareEnvironment(): Environment {
    return isolate(this.ground.inherited, this.ground.roots);
  }

  /** Puts a project's own virtual environment before all others. Looking at it runs the project's code. */
  prefer(environment: string): void {
    if (this.profiles.some(({ id }) => id === OWN_ENVIRONMENT)) return;
    this.profiles.unshift({ id: OWN_ENVIRONMENT, compiler: `${environment}/bin/python3`, prefixes: [environment] });
  }

  /** The user's profiles, then what was found; only those that build `model`, if one is given. */
  async toolchains(model?: Model): Promise<Found[]> {
    const fits = (family?: Family): boolean => !model || !family || family.models.includes(model);
    const lists = await Promise.all([...this.profiles, ...FAMILIES.filter(fits)].map((one) => this.lookFor(one)));
    return lists.flat().filter(({ family }) => fits(family));
  }

  async toolchain(id: string): Promise<Found | undefined> {
    const profile = this.profiles.find((one) => one.id === id);
    const places = profile ? [profile] : FAMILIES.filter((family) => id.startsWith(family.id));
    return (await Promise.all(places.map((one) => this.lookFor(one)))).flat().find((found) => found.id === id);
  }

  /** What the vendors' tools and the toolchains' runtimes list, each device once, GPUs first. */
  async devices(toolchains: Toolchain[]): Promise<Device[]> {
    this.listed ??= detectDevices(this.host, this.bareEnvironment, this.inquiry);
    const devices = new Map<string, Device>();
    for (const { id, kind, name, vendor, arch } of toolchains.flatMap(({ reached }) => reached)) {
      devices.set(id, { id, kind, name, vendor, arch });
    }
    for (const device of await this.listed) {
      // A later job may land on another node, where only the index means the same.
      const uuid = this.host.queue ? undefined : device.uuid;
      devices.set(device.id, { ...device, uuid, arch: device.arch ?? devices.get(device.id)?.arch });
    }
    return [...devices.values()].sort((a, b) => Number(a.kind !== 'gpu') - Number(b.kind !== 'gpu'));
  }

  private lookFor(place: Family | Profile): Promise<Found[]> {
    if (!this.known.has(place)) this.known.set(place, this.search(place));
    return this.known.get(place)!;
  }

  private async search(place: Family | Profile): Promise<Found[]> {
    const found =
      'models' in place ? await discoverFamily(this.ground, place) : [await openProfile(this.ground, place)];
    for (const one of found.filter(isUsable)) {
      // Importing a framework takes seconds.
      const keptWhile = one.family.isInterpreter && one.features;
      const run = (argv: string[]): Promise<string> => askDevices(one.host, argv, one.env, this.inquiry, keptWhile);
      one.reached = (await one.family.reach?.(run, one)) ?? [];
    }
    // A profile takes the place of a found toolchain with the same id.
    return 'models' in place ? found.filter(({ id }) => !this.profiles.some((one) => one.id === id)) : found;
  }
}
