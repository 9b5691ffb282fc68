import { NOTHING } from '../loops/lists';
import type { Line } from '../openmp/directive';
import { ENTER, EXIT, mapLine } from './map-lines';
import { itemsOf } from './parse';
import type { FilePort, Site } from './site';
import { attachment } from './stand-alone';
import { storageLines } from './storage';

/** Fortran has no routine for this. Mapping a pointer attaches it, but also holds its target, which is then let go. */
export function fortranAttachLines(text: string, isAttach: boolean, site: Site, file: FilePort): Line[] {
  return isAttach
    ? [mapLine(ENTER, [{ type: 'alloc', text }], site), ...storageLines('release', text, site, file)]
    : [...storageLines('alloc', text, site, file), mapLine(EXIT, [{ type: 'release', text }], site)];
}

export function attachLines(site: Site, kind: 'attach' | 'detach', file: FilePort): readonly Line[] {
  const items = itemsOf(site.directive, kind);
  if (items.length === 0) return NOTHING;
  if (file.isFortran) return items.flatMap((item) => fortranAttachLines(item, kind === 'attach', site, file));
  return items.map((item) => attachment(kind, item, site, file));
}
