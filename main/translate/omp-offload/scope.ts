import { isCFamily, languageOf } from '../languages';
import type { Project } from '../types';

const HOST_LOOP = /omp[ \t](?<=(?:pragma[ \t]+|\$)omp.)[ \t]*(?:parallel[ \t]*)?(?:for|do)\b/i;
const USES_DEVICE =
  /(?:^[ \t]*(?:#[ \t]*pragma[ \t]+|[!c*]\$)|_Pragma[ \t]*\([ \t]*"[ \t]*)(?:acc\s|omp[ \t]+target\b)/im;
const MAIN = /\bint\s+main\s*\(|^[ \t]*program[ \t]+\w/im;

/**
 * The files of the programs that have host loops and no device code. A program that already keeps data on a device
 * is left alone, since a loop that was moved there would see the device's copy in the place of the host's.
 */
export function offloadableFiles({ texts }: Project): string[] {
  if (!Array.from(texts.values()).some((text) => HOST_LOOP.test(text))) return [];
  const sources = [...texts].filter(([path]) => isCFamily(languageOf(path)) || languageOf(path) === 'fortran');
  const others: typeof sources = [];
  for (const [path, text] of sources) {
    if (!USES_DEVICE.test(text)) others.push([path, text]);
    else if (!MAIN.test(text)) return [];
  }
  const mains = others.filter(([, text]) => MAIN.test(text));
  // A library file may belong to one of the programs that use a device.
  const taken = others.length < sources.length ? mains : others;
  return taken.some(([, text]) => HOST_LOOP.test(text)) ? taken.map(([path]) => path) : [];
}
