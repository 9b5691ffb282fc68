import { posix } from 'node:path';
import { parseMakefile, type Recipe, type Rule, type Statement } from './make-syntax';
import { MakeVariables, type Bindings } from './make-variables';
import { expandWildcard, folderOf, joinPath, type Tree } from './tree';
import type { CompiledLanguage } from './types';
import { textAsPath, unquote, type Word } from './words';

export interface MakeFile {
  path: string;
  text: string;
  statements: Statement[];
}

/** One shell command of a recipe. */
export interface Command {
  file: MakeFile;
  rule?: Rule;
  /** From the word that names the program. */
  words: Word[];
  /** The compilers that its first word may stand for. */
  compilers: string[];
  /** Every word that each of `words` may expand to. */
  expanded: string[][];
}

/** A Makefile with the fragments that it includes, which share its variables and its folder. */
export interface MakeUnit {
  folder: string;
  files: MakeFile[];
  variables: MakeVariables;
  rules: Rule[];
  commands: Command[];
}

const COMPILERS: Record<CompiledLanguage, RegExp> = {
  'c++': /^(?:nvcc|hipcc|(?:g|c|clang|nvc|pgc|mpic)\+\+|icp[cx]|mpicxx|mpiCC|mpiicp[cx]|CC)$/,
  c: /^(?:g?cc|clang|ic[cx]|nvc|pgcc|mpicc|mpiic[cx])$/,
  fortran: /^(?:(?:g|nv|pg)fortran|(?:pg|mpi)?f(?:77|90|95)|ifort|ifx|flang(?:-new)?|mpii?fort|ftn)$/,
};
const LAUNCHERS = /^(?:ccache|sccache|distcc|time|env|then|do|else|@?echo|\w+=.*)$/;
const SEPARATORS = new Set([';', '|', '&&', '||']);

export function languageOfCompiler(name: string): CompiledLanguage | undefined {
  return (Object.keys(COMPILERS) as CompiledLanguage[]).find((language) => COMPILERS[language].test(name));
}

/** The compiler that a word names, without its folder, cross prefix or version. */
export function compilerNamed(word: string): string | undefined {
  const found = /^\$[({]shell\s+(?:which|command -v)\s+([\w+.-]+)/.exec(word)?.[1] ?? unquote(word);
  const name = found
    .slice(Math.max(...['/', ')', '}'].map((mark) => found.lastIndexOf(mark))) + 1)
    .replace(/^\w+-\w+-gnu-|-[\d.]+$|\.exe$/g, '');
  // `$(SOURCE:.o=.)cc` and `x/%.cc` end like compilers, but are not.
  return !word.startsWith('-') && languageOfCompiler(name) ? name : undefined;
}

function automaticVariables(rule: Rule | undefined, variables: MakeVariables): Bindings {
  const targets = variables.expandWords(rule?.targets ?? []);
  const all = variables.expandWords(rule?.prerequisites ?? []);
  const suffixRule = /^(\.\w+)\.\w+$/.exec(targets[0] ?? '');
  if (suffixRule) all.unshift(`%${suffixRule[1]}`);
  return new Map(Object.entries({ '@': targets, '<': all.slice(0, 1), '^': all, '+': all, '?': all, '*': ['%'] }));
}

function commandsOf(
  file: MakeFile,
  { rule, words: all }: Recipe,
  variables: MakeVariables,
  bound: Bindings,
): Command[] {
  const parts: Word[][] = [[]];
  for (const word of all) {
    if (SEPARATORS.has(word.text)) parts.push([]);
    else parts.at(-1)!.push(word);
  }
  return parts.flatMap((words) => {
    const expanded = words.map((word) => variables.expandWord(word.text, bound).map((one) => one.replace(/^@/, '')));
    // A literal `echo` prints a command; a variable that may be `echo` only switches a build off.
    const isPrefix = (word: Word, index: number): boolean =>
      word.text !== 'echo' && expanded[index].every((one) => one === '' || LAUNCHERS.test(one) || /^"?\[@\]/.test(one));
    const head = words.findIndex((word, index) => !isPrefix(word, index));
    if (head < 0) return [];
    const isValue = (index: number): boolean => /^--?(?:ccbin|compiler-bindir)$/.test(expanded[head][index - 1] ?? '');
    const compilers = expanded[head].flatMap((one, index) => (isValue(index) ? [] : (compilerNamed(one) ?? [])));
    return [{ file, rule, words: words.slice(head), compilers, expanded: expanded.slice(head) }];
  });
}

export function readMakeUnit(path: string, tree: Tree): MakeUnit {
  const folder = folderOf(path);
  const variables = new MakeVariables((pattern) => expandWildcard(tree, folder, pattern));
  const files = new Map<string, MakeFile>();
  const read = (path: string): void => {
    const text = files.has(path) ? undefined : tree.read(path);
    if (text === undefined) return;
    const statements = parseMakefile(text);
    files.set(path, { path, text, statements });
    for (const statement of statements) {
      if (statement.kind === 'assignment') variables.add(statement);
      if (statement.kind !== 'directive' || !/^[-s]?include$/.test(statement.words[0]?.text)) continue;
      const here = new Map([['MAKEFILE_LIST', [posix.relative(`/${folder}`, `/${path}`)]]]);
      const names = variables.expandWords(statement.words.slice(1), here);
      for (const name of names.flatMap((one) => expandWildcard(tree, folder, one))) {
        if (!posix.isAbsolute(name) && !name.endsWith('.d')) read(joinPath(folder, textAsPath(name)));
      }
    }
  };
  read(path);

  const rules: Rule[] = [];
  const commands: Command[] = [];
  for (const file of files.values()) {
    let bound = automaticVariables(undefined, variables);
    for (const statement of file.statements) {
      if (statement.kind === 'rule') {
        rules.push(statement);
        bound = automaticVariables(statement, variables);
      } else if (statement.kind === 'recipe') {
        commands.push(...commandsOf(file, statement, variables, statement.rule ? bound : new Map()));
      }
    }
  }
  return { folder, files: [...files.values()], variables, rules, commands };
}

/** The Makefiles among `paths`, each with its fragments. A fragment that nothing includes stands alone. */
export function readMakeUnits(paths: string[], tree: Tree): MakeUnit[] {
  const units = paths.map((path) => readMakeUnit(path, tree)).filter(({ files }) => files.length > 0);
  const included = new Set(units.flatMap(({ files }) => files.slice(1).map(({ path }) => path)));
  return units.filter(({ files: [{ path }] }) => !included.has(path));
}
