import { languageOf } from '../languages';
import { NoteList } from '../notes';
import type { Edit, Project, Translation } from '../types';
import { Guards } from './guards';
import { helpersFor } from './helpers';
import { moveAmpImports, portMembers, portNames } from './names';
import { placeOnDevice } from './placement';
import { forEachName, Script } from './script';
import { portStrings } from './strings';
import { CUDA_PACKAGE, XPU_NOTES } from './tables';

export { XPU_NOTES, XPU_RULES } from './tables';

const BUILDS_EXTENSION = /^torch\.utils\.cpp_extension\.(CUDAExtension|load|load_inline)$/;

function noteWhatStays(script: Script, ownModules: ReadonlySet<string>): void {
  const { tokens, notes, text } = script;
  for (const { name, statement } of script.imports) {
    const isOptional = statement.parent && tokens[statement.parent.from].text === 'try';
    if (CUDA_PACKAGE.test(name) && !isOptional && !ownModules.has(name.split('.')[0]))
      notes.add('xpu-cuda-package', tokens[statement.from].start, `${name} needs an NVIDIA GPU.`);
  }
  const hasCudaSource = /\.cu["']|cuda_sources/.test(text);
  forEachName(script.codes[0], (first, last, words) => {
    const builder = tokens[last + 1].text === '(' && BUILDS_EXTENSION.exec(script.fullName(words))?.[1];
    if (builder && (builder === 'CUDAExtension' || hasCudaSource)) notes.add('xpu-cuda-extension', tokens[first].start);
  });
}

function portCuda(script: Script): void {
  const guards = new Guards(script);
  const moved = moveAmpImports(script);
  const hasTorch = script.importOf('torch') !== undefined;
  for (const code of script.codes) {
    // First, so that a string's own brackets lie inside those of the call that it is handed to.
    portStrings(script, code, guards, hasTorch);
    portNames(script, code, guards, moved);
    portMembers(script, code, guards);
  }
}

function editsOf(script: Script): Edit[] {
  const helpers = helpersFor(script, script.edits.finish()[0]?.start);
  if (helpers) script.edits.insert(helpers.at, helpers.text, 'xpu-helper');
  return script.edits.finish();
}

/** PyTorch for CUDA or for a CPU becomes PyTorch for XPUs that still runs without one. */
export function translateToXpu({ texts, paths, renames }: Project): Translation {
  const scripts = [...texts].flatMap(([path, text]) => (languageOf(path) === 'python' ? new Script(path, text) : []));
  const ownModules = new Set(scripts.flatMap(({ path }) => path.replace(/\.py$/, '').split('/')));
  const withTorch = scripts.filter((script) => script.importOf('torch'));
  for (const script of scripts) {
    for (const code of renames.size > 0 ? script.codes : []) {
      for (const { text, start, end } of code.tokens.filter((token) => renames.has(token.text)))
        script.edits.replace(start, end, renames.get(text)!, 'project-rule');
    }
  }
  const countEdits = (): number => scripts.reduce((sum, { edits, notes }) => sum + edits.size + notes.notes.length, 0);
  const byRules = countEdits();
  for (const script of scripts) {
    noteWhatStays(script, ownModules);
    if (withTorch.length > 0) portCuda(script);
  }
  if (countEdits() === byRules) placeOnDevice(withTorch);

  scripts.find((script) => script.importOf('tensorflow'))?.noteImport('tensorflow-plug-in', 'tensorflow');
  const notebooks = [...paths]
    .filter((path) => path.endsWith('.ipynb'))
    .map((path) => new NoteList(XPU_NOTES, path, ''));
  for (const notes of notebooks) notes.add('xpu-notebook', 0);
  return {
    edits: new Map(scripts.map((script) => [script.path, editsOf(script)])),
    added: new Map(),
    notes: [...scripts.map(({ notes }) => notes), ...notebooks].flatMap(({ notes }) => notes),
  };
}
