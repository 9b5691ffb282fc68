import { posix } from 'node:path';
import { addTo } from '../lists';
import { includesIn } from '../port/includes';
import { expandWildcard, treeOf } from '../translate/build-files/tree';
import { textAsPath } from '../translate/build-files/words';
import { changeOfFolder } from './diagnostics';
import { isSource, type Project } from './project';

const BREAK = /[\s"'\\;=()&|]+/;
/** A full path in quotes may hold any of those. Elsewhere only its last part is seen. */
const WORD = /"(\/[^"\\]{0,1000})"|[^\s"'\\;=()&|]+/g;
const LONGEST_FOLDER = 1024;

/** The ported sources, and those that include a ported file. Where only headers were ported, any source will do. */
function portedSources({ manifest, code }: Project): Set<string> {
  const ported = new Set(
    Object.entries(manifest!.files).flatMap(([file, { hunks, source }]) => (hunks && source ? file : [])),
  );
  if (![...ported].some(isSource)) return new Set([...code.keys()].filter(isSource));
  const includers = new Map<string, string[]>();
  for (const [file, text] of code) {
    for (const name of includesIn(text)) addTo(includers, posix.basename(textAsPath(name)), file);
  }
  for (const file of ported) for (const includer of includers.get(posix.basename(file)) ?? []) ported.add(includer);
  return new Set([...ported].filter(isSource));
}

/** Each word of a build's commands, with the folder that it is used in; that is unknown after `cd $name`. */
function* wordsIn(text: string, start: string): Generator<[word: string, folder?: string]> {
  const folders = [start];
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (changeOfFolder(line, folders)) continue;
    let folder: string | undefined = folders.at(-1);
    const words = Array.from(line.matchAll(WORD), ([whole, quoted]) => quoted ?? whole);
    for (const [index, word] of words.entries()) {
      if (words[index - 1] !== 'cd') yield [word, folder];
      else if (folder && folder.length < LONGEST_FOLDER && !word.includes('$')) folder = posix.resolve(folder, word);
      else folder = undefined;
    }
  }
}

const lastPart = (file: string): string => posix.basename(file).split(BREAK).at(-1)!;

/** How many names two paths share at their ends. */
function sharedEnding(one: string, other: string): number {
  const [a, b] = [one, other].map((file) => file.split('/').reverse());
  const differing = a.findIndex((name, index) => name !== b[index]);
  return differing < 0 ? a.length : differing;
}

/** Whether a build's commands name a ported source file or its object. `root` is the workspace. */
export function namesPortedFile(project: Project, root: string, text: string): boolean {
  const ported = portedSources(project);
  const sources = [...project.code.keys()].filter(isSource);
  const tree = treeOf(sources, project.code);
  const byName = new Map<string, string[]>();
  for (const file of sources) addTo(byName, lastPart(file), file);

  const filesNamed = (word: string, folder?: string): string[] => {
    const exact = folder && posix.relative(root, posix.resolve(folder, word));
    // A recipe may leave a wildcard for the shell to expand.
    if (word.includes('*')) {
      if (exact && !/[*$]/.test(posix.dirname(exact))) return expandWildcard(tree, '', exact);
      return sources.filter((file) => posix.extname(file) === posix.extname(word));
    }
    if (exact && project.code.has(exact)) return [exact];
    // An object's path ends as its source's does.
    const namesakes = byName.get(lastPart(word)) ?? [];
    const most = Math.max(...namesakes.map((file) => sharedEnding(file, word)));
    return namesakes.filter((file) => sharedEnding(file, word) === most);
  };
  for (const [word, folder] of wordsIn(text, posix.join(root, project.buildFolder))) {
    const name = word.replace(/\.o$/, '');
    if (isSource(name) && filesNamed(name, folder).some((file) => ported.has(file))) return true;
  }
  return false;
}
