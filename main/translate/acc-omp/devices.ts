// The directives that choose and start a device.
import { clause, directive } from '../openmp/directive';
import { Blocked } from './notes';
import { itemsOf } from './parse';
import { conditional, type FilePort, type Site } from './site';

function kindOf(types: readonly string[]): string {
  const value = /^\((.*)\)$/s.exec(types[0] ?? '');
  if (value) return value[1];
  const isHost = types.length > 0 && types.every((type) => /^(?:host|multicore)$/i.test(type));
  return isHost ? 'pw_device_host' : 'pw_device_offload';
}

/** The calls that set what a directive's clauses name. */
function settingLines(site: Site, file: FilePort): string[] {
  const types = itemsOf(site.directive, 'device_type');
  const [number] = itemsOf(site.directive, 'device_num');
  const [queue] = itemsOf(site.directive, 'default_async');
  const kind = kindOf(types);
  const calls = [
    number ? `pw_set_device_num(${number}, ${kind})` : types.length > 0 && `pw_set_device_type(${kind})`,
    queue && `pw_set_default_queue(${queue})`,
  ].filter(Boolean);
  if (kind === 'pw_device_host') file.notes.add('acc-host-device', site.start);
  file.addRoutines(calls.join(), site.start);
  return calls.map((call) => conditional(site, file.isFortran ? `call ${call}` : `${call};`));
}

export function translateSet(site: Site, file: FilePort): void {
  const lines = settingLines(site, file);
  if (lines.length === 0) throw new Blocked('`set` sets nothing.', 'acc-malformed');
  file.rewrite(site, lines, 'runtime');
}

/** An empty target region starts the device, so that the first timed region does not pay for that. */
export function translateInit(site: Site, file: FilePort): void {
  const start = directive('target', clause('if', itemsOf(site.directive, 'if'), 'target'));
  file.rewrite(site, [...settingLines(site, file), start, file.isFortran ? directive('end target') : '{}'], 'runtime');
}
