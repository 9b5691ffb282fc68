import type { Device, Vendor } from './types';

const LINE = /^\[(?:ext_oneapi_)?(\w+):(cpu|gpu|acc|fpga)(?::(\d+))?\](?:\[\w+:(\d+)\])?\s*:?\s*(.*)$/gm;
const BACK_END_VENDORS: Record<string, Vendor> = { cuda: 'nvidia', hip: 'amd', level_zero: 'intel' };

export function vendorOf(backEnd: string, name: string): Vendor {
  const named = /nvidia|amd|intel/i.exec(name)?.[0].toLowerCase() as Vendor | undefined;
  return BACK_END_VENDORS[backEnd] ?? named ?? 'other';
}

/** One entry for each physical device in the output of `sycl-ls`, under its best back end. */
export function parseSyclLs(text: string): (Device & { selector: string })[] {
  const counts = new Map<string, number>();
  const next = (key: string): number => counts.set(key, (counts.get(key) ?? -1) + 1).get(key)!;
  const devices = new Map<string, Device & { selector: string }>();
  for (const [, backEnd, type, oldIndex, newIndex, description] of text.matchAll(LINE)) {
    const position = next(backEnd);
    const kind = type === 'cpu' || type === 'gpu' ? type : 'accelerator';
    const vendor = vendorOf(backEnd, description);
    // SYCL programs cannot run on other vendors' OpenCL GPUs, and an emulator is no device.
    if (/emulation/i.test(description) || (kind === 'gpu' && backEnd === 'opencl' && vendor !== 'intel')) continue;
    const id = kind === 'cpu' ? 'cpu' : `${kind === 'gpu' ? vendor : kind}:${next(`${backEnd} ${kind}`)}`;
    if (devices.has(id) && backEnd !== 'level_zero') continue;
    // "Platform, Name Version [Driver]", where the name may hold brackets of its own.
    const name = description
      .replace(/^[^,]*, /, '')
      .replace(/\s*\[[^[\]]*\]\s*$/, '')
      .replace(/\s+(OpenCL \d.*|[\d.]+|gfx\w+\S*)\s*$/, '');
    const capability = /(\d+)\.(\d+) \[[^[\]]*\]\s*$/.exec(description);
    const arch =
      backEnd === 'cuda' && capability
        ? `sm_${capability[1]}${capability[2]}`
        : /\bgfx[0-9a-f]+/.exec(description)?.[0];
    devices.set(id, { id, kind, vendor, name, arch, selector: `${backEnd}:${newIndex ?? oldIndex ?? position}` });
  }
  return [...devices.values()];
}
