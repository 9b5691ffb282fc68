import { spanAt } from '../../syntax/outline';
import type { Edit } from '../../types';
import type { FilePort, Site } from '../file-port';

/** An edit of the shared rules, whose text may still be changed, and the token at or after its start. */
export interface Emitted extends Site {
  edit: Edit;
}

export function emittedBy(port: FilePort): Emitted[] {
  const { code, regions } = port.file;
  const macros = regions
    .filter(({ macro }) => macro)
    .map((region) => ({ region, from: region.tokens.start(0), to: region.tokens.end(region.tokens.length - 1) + 1 }));
  // Edits come in order, so each region's tokens are walked once.
  const reached = new Map(regions.map((region) => [region, 0]));
  return port.edits.finish().map((edit) => {
    const region = spanAt(macros, edit.start)?.region ?? code;
    let at = reached.get(region)!;
    while (at < region.tokens.length - 1 && region.tokens.end(at) <= edit.start) at++;
    reached.set(region, at);
    return { port, region, at, edit };
  });
}
