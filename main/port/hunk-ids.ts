import { countBelow } from '../translate/syntax/spans';
import { hashOf } from './files';
import { uniquePlaces } from './line-diff';
import type { LineRange } from './types';

/**
 * Names a hunk by its text and its distance from the nearest line that the generated text has only once. That tells
 * identical hunks apart, and neither hand edits nor changes elsewhere in the source move it.
 */
export function hunkNamer(generated: readonly string[]): (text: string, lines: LineRange) => string {
  const landmarks = [...uniquePlaces(generated, { from: 0, to: generated.length }).values()].filter((at) => at >= 0);
  return (text, { from, to }) => {
    const landmark = landmarks[countBelow(landmarks.length, (one) => landmarks[one] < to) - 1] ?? -1;
    return hashOf(`${text}\0${generated[landmark] ?? ''}\0${from - landmark} ${to - landmark}`);
  };
}

/** Older ports hold marks that number identical hunks from the top, so that a change to one renames the rest. */
export const isNumberedId = (id: string): boolean => /^[\da-f]{12}(-\d+)?$/.test(id);

/** Gives those ids, to hunks that come in order. */
export function hunkNumberer(): (text: string) => string {
  const repeats = new Map<string, number>();
  return (text) => {
    const content = hashOf(text).slice(0, 12);
    const repeat = repeats.get(content) ?? 0;
    repeats.set(content, repeat + 1);
    return repeat === 0 ? content : `${content}-${repeat}`;
  };
}
