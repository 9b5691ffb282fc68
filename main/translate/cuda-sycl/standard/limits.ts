// What SYCL 2020 cannot express, or not for every implementation.
import { CUDA_NAMES } from '../../catalogue';
import { Space } from '../../cuda/project-index';
import { isLibraryTopic } from '../libraries/headers';
import type { Emitted } from './emitted';

const NO_WIDTH = 'Warp operations need sub-groups of 32 lanes, which SYCL 2020 does not promise.';
const LIBRARY = "This library's counterpart needs Intel's compiler.";
const UNSUPPORTED = new Map([
  ['sub_group', NO_WIDTH],
  ['groups', 'Cooperative groups need a way to find the calling work-item, which SYCL 2020 lacks.'],
  ['device_clock', 'SYCL 2020 has no clock in kernels.'],
]);
const TOPICS = new Map([
  ...[...CUDA_NAMES.values()].map(({ sycl, topic }) => [sycl.replace(/<.*/, ''), topic] as const),
  ...Object.entries({
    lane_id: 'sub_group',
    lockstep: 'sub_group',
    read_in_lockstep: 'sub_group',
    groups: 'groups',
    device_clock: 'device_clock',
  }).map(([name, topic]) => [`pw::${name}`, topic] as const),
]);

function causeOf(topic = ''): string | undefined {
  return isLibraryTopic(topic) && !/^random_stat/.test(topic) ? LIBRARY : UNSUPPORTED.get(topic);
}

/** Takes back an edit that has no standard form, and says why. */
export function refuseUnsupported({ port, edit }: Emitted): boolean {
  const names = edit.text.match(/\bpw::\w+/g) ?? [];
  const topic = names.map((name) => TOPICS.get(name)).find(causeOf);
  // The aliases of vectors belong to several topics.
  const isVector = /^pw::(?:float|double)2$/.test(edit.text);
  const cause = edit.rule === 'sycl.library' ? LIBRARY : isVector ? undefined : causeOf(topic);
  if (!cause) return false;
  port.noteOnce('sycl-not-standard', edit.start, cause);
  // Anything else stays to stop the build, since the header that it needs is left out.
  if (edit.rule === 'sycl.rename' || edit.rule === 'sycl.library') port.edits.discard(edit);
  for (const used of port.topics) if (causeOf(used) && port.topics.delete(used)) port.topics.add('errors');
  return true;
}

/** A compiler with one pass for host and device, such as AdaptiveCpp, never defines `__SYCL_DEVICE_ONLY__`. */
export function noteDevicePass({ port, region, at, edit }: Emitted): void {
  if (edit.rule !== 'sycl.condition' || !/^(?:__SYCL_DEVICE_ONLY__|PW_DEVICE_LEVEL)$/.test(edit.text)) return;
  const { index, device } = port.context;
  const owner = region.functionAt(at);
  const isDeviceOnly =
    owner && at > owner.body && device.contains(region, at) && !(index.spaceOf(region, owner) & Space.host);
  if (isDeviceOnly) {
    edit.text = 'PW_KERNEL_LEVEL';
    port.topics.add('errors');
  } else if (!port.file.isDead(edit.start)) {
    port.topics.add('device_pass');
    port.noteOnce('sycl-device-pass', edit.start);
  }
}
