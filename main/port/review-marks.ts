import { readState, tableOf } from './files';

export const REVIEW_NAME = 'review.json';

/** The ids of the reviewed hunks, by path in the port. */
export function readMarks(directory: string): Record<string, string[]> {
  return tableOf(
    Object.entries(readState<{ reviewed?: Record<string, string[]> }>(directory, REVIEW_NAME)?.reviewed ?? {}),
  );
}
