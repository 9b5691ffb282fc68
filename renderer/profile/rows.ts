import type { ProfileRow } from '../../main/profile/types';
import { openPlace } from '../state/document';

/** theme.css has this many. Rows come longest first, so the ones that matter differ. */
const SERIES = 6;

export const colourOf = (row: number): string => (row < SERIES ? `--series-${row}` : '--strong-border');

/** Goes to a kernel's own code, or else to where the work is started. */
export function openRow({ definition, file, line }: ProfileRow): void {
  const place = definition ?? (file === undefined ? undefined : { file, line });
  if (place) void openPlace({ path: place.file, line: place.line });
}
