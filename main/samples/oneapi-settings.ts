import path from 'node:path';
import type { NamedRun, Settings } from '../build/settings-schema';
import { parseCMake } from '../translate/build-files/cmake-syntax';
import { readMakeUnit } from '../translate/build-files/make-unit';
import type { Tree } from '../translate/build-files/tree';

// The device is the user's choice, not the sample's.
const DEVICE_CHOICE = /^(?:ONEAPI_DEVICE_SELECTOR|SYCL_DEVICE_FILTER|SYCL_BE)=/;
const WRAPPING = /^(?:COMMAND|\$\{CMAKE_COMMAND\}|-E|env|&&)$/;

const cmakeFiles = (files: string[]): string[] => files.filter((file) => path.basename(file) === 'CMakeLists.txt');

/** The first command of each CMake custom target, or else of each Make rule. */
function targetCommands(folder: string, files: string[], tree: Tree): Map<string, string[]> {
  const commands = new Map<string, string[]>();
  for (const file of cmakeFiles(files)) {
    for (const { name, arguments: words } of parseCMake(tree.read(file) ?? '')) {
      const [target, ...rest] = words.map(({ text }) => text);
      const end = rest.findIndex((word, at) => at > 0 && /^(?:COMMAND|WORKING_DIRECTORY|DEPENDS)$/.test(word));
      // Of one target's forms for Linux and for Windows, only the latter names an .exe.
      const isForWindows = commands.has(target) && rest.some((word) => word.endsWith('.exe'));
      if (name === 'add_custom_target' && !isForWindows) commands.set(target, end < 0 ? rest : rest.slice(0, end));
    }
  }
  if (commands.size > 0) return commands;
  for (const { rule, expanded } of readMakeUnit(path.join(folder, 'Makefile'), tree).commands.toReversed()) {
    if (rule?.targets[0]) commands.set(rule.targets[0].text, expanded.flat());
  }
  return commands;
}

/** The one folder whose files CMake copies to where the sample's steps run the program, if there is one. */
function inputFolder(folder: string, files: string[], tree: Tree): string {
  const copied = cmakeFiles(files).flatMap((file) =>
    parseCMake(tree.read(file) ?? '')
      .filter(
        ({ name, arguments: words }) => name === 'file' && words[0]?.text === 'COPY' && words.at(-1)!.text === '.',
      )
      .map(({ arguments: words }) => path.resolve(path.dirname(file), words[1].text)),
  );
  const folders = new Set(copied.filter((file) => files.includes(file)).map(path.dirname));
  return folders.size === 1 ? path.relative(folder, [...folders][0]) : '';
}

function runOf(name: string, command: string[], folder: string, files: string[], tree: Tree): NamedRun {
  const words = command.filter((word) => !WRAPPING.test(word) && !DEVICE_CHOICE.test(word));
  const directory =
    words[0] === 'cd' ? words.splice(0, 2)[1].replace(/^\$\{\w+\}\/?/, '') : inputFolder(folder, files, tree);
  const settings = words.splice(
    0,
    words.findIndex((word) => !word.includes('=')),
  );
  const [program = '$', ...args] = words;
  // The sample's steps run in a build folder, to which its inputs have been copied.
  const input = (word: string): string | undefined => files.find((file) => path.basename(file) === word);
  return {
    name,
    program: path.basename(program).includes('$') ? undefined : path.basename(program),
    directory: directory || undefined,
    args: args.map((word) => (input(word) ? path.relative(path.join(folder, directory), input(word)!) : word)),
    env: Object.fromEntries(settings.map((one) => one.split(/=(.*)/, 2))),
  };
}

/** Build settings and named runs that do what the test steps of an oneAPI sample do. */
export function settingsFromSteps(
  steps: string[],
  folder: string,
  files: string[],
  tree: Tree,
): Omit<Settings, 'version' | 'original'> {
  const commands = targetCommands(folder, files, tree);
  const forCpu = commands.has('run_cpu') ? ['make run_cpu'] : [];
  const runs = [...steps, ...forCpu].flatMap((step) => {
    const target = /^make\s+(run\S*)\s*$/i.exec(step)?.[1];
    const command = target ? commands.get(target) : /^(?:\w+=\S+\s+)*\.\//.test(step) && step.trim().split(/\s+/);
    return command ? runOf(target ?? 'run', command, folder, files, tree) : [];
  });
  const target = steps.map((step) => /^make(?:\s+(?!clean|run)(\w[\w-]*))?\s*$/i.exec(step)).find(Boolean)?.[1];
  // Later configurations are for particular GPUs.
  const configure = steps.find((step) => step.startsWith('cmake ')) ?? '';
  const defines = Object.fromEntries(Array.from(configure.matchAll(/-D\s*(\w+)=(\S+)/g), (match) => match.slice(1)));
  // Code for the CPU alone would get any compiler, but this Makefile calls Intel's by name.
  const needsIntel = /^(?![^]*-f(?:sycl|openmp-targets))[^]*\bicp?x\b/.test(
    tree.read(path.join(folder, 'Makefile')) ?? '',
  );
  return {
    port: { toolchain: needsIntel ? 'icpx' : undefined, target: target === 'all' ? undefined : target, defines },
    runs: runs.filter((run, at) => runs.findIndex(({ name }) => name === run.name) === at),
  };
}
