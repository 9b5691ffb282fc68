// The standard dialect shares every rule with the default one, and then rewrites what those rules emitted:
//   pw::this_item().get_local_id(2)  ->  item.get_local_id(2)     with `item` passed down from the kernel
//   pw::printf(...)                  ->  item.printf(...)
import type { FilePort } from '../file-port';
import { emittedBy } from './emitted';
import { ItemPassing } from './item-passing';
import { noteDevicePass, refuseUnsupported } from './limits';
import { numberGlobals, numberLocalMemory } from './memory';

const MEMBERS = /\bpw::(takes_part|barrier_(?:count|any|all)|printf)\b/g;

export function useOnlyStandardSycl(ports: readonly FilePort[]): void {
  if (ports.length === 0) return;
  const emitted = ports.flatMap(emittedBy).filter((one) => !refuseUnsupported(one));
  const items = new ItemPassing(ports);
  for (const one of emitted) {
    const { edit, port } = one;
    if (edit.text.includes('pw::printf')) port.topics.add('printing');
    edit.text = edit.text
      .replaceAll('pw::this_item()', () => items.use(one))
      .replace(MEMBERS, (_, member: string) => `${items.use(one)}.${member}`);
    noteDevicePass(one);
  }
  numberGlobals(emitted, items);
  items.passDown(numberLocalMemory(emitted, items));
}
