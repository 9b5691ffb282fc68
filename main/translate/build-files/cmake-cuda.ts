import type { FileChanges } from './changes';
import type { CMakeCommand } from './cmake-syntax';
import { unquote, type Word } from './words';

const RULE = 'build-toolkit';
const LANGUAGE_VARIABLE = 'COMPILER(?:_ID|_VERSION|_LOADED|_LAUNCHER)?|FLAGS\\w*|STANDARD(?:_REQUIRED)?|EXTENSIONS';
const LANGUAGE_IN_NAME = new RegExp(
  `(?<=CMAKE_)CUDA(?=_(?:${LANGUAGE_VARIABLE})\\b)|^CUDA(?=_STANDARD(?:_REQUIRED)?$)|(?<=_LANGUAGE:(?:\\w{1,7},){0,4})CUDA\\b|^cuda(?=_std_)`,
  'g',
);
const CUDA_ONLY_PROPERTY = /^CUDA_(?!STANDARD)/;
const TOOLKIT_PATH =
  /^\$\{(?:CUDA(?:Toolkit|_TOOLKIT)?_\w*(?:INCLUDE_DIRS?|INCLUDE|LIBRARIES|LIBRARY(?:_DIR)?)|CMAKE_CUDA_TOOLKIT_\w+)\}$/;
const WITH_NVCC =
  /\$<(COMPILE|LINK)_LANG_AND_ID:CUDA,[\w,]{0,40}NVIDIA[\w,]{0,40}>|\$<CUDA_COMPILER_ID:[\w,]{0,40}NVIDIA[\w,]{0,40}>/g;
const FIND_CUDA_COMMANDS: Record<string, string> = {
  cuda_add_executable: 'add_executable',
  cuda_add_library: 'add_library',
  cuda_include_directories: 'include_directories',
  cuda_compile: 'set',
};

export const cudaVariableIn = (name: string, language: string): string => name.replace(LANGUAGE_IN_NAME, language);

/** Whether a command only concerns CUDA. `reads` tells whether the project uses a variable. */
export function isForCudaAlone(
  { name, arguments: words }: CMakeCommand,
  reads: (variable: string) => boolean,
): boolean {
  const texts = words.map(({ text }) => text);
  const [first = ''] = texts;
  switch (name) {
    case 'set':
      if (/^CMAKE_CUDA_(?:HOST_)?COMPILER$/.test(first)) return true;
      return (
        /^CMAKE_CUDA_|^CUDA_SEPARABLE_COMPILATION$/.test(first) && cudaVariableIn(first, '') === first && !reads(first)
      );
    case 'include':
      return /^FindCUDA/.test(first);
    case 'set_property':
      return CUDA_ONLY_PROPERTY.test(texts[texts.indexOf('PROPERTY') + 1]);
    case 'set_target_properties':
      return properties(words).every(([key]) => CUDA_ONLY_PROPERTY.test(key.text));
    default:
      return /^cuda_(?:select_nvcc_arch_flags|detect_installed_gpus|add_\w+_to_target|build_clean_target)$/.test(name);
  }
}

function properties(words: Word[]): [Word, Word][] {
  const pairs = words.slice(words.findIndex(({ text }) => text === 'PROPERTIES') + 1);
  return pairs.flatMap((key, index): [Word, Word][] => (index % 2 === 0 ? [[key, pairs[index + 1] ?? key]] : []));
}

/** What was meant for nvcc is meant for its successor, so a test for nvcc goes on choosing the same branch. */
function passTestsForNvcc(words: Word[], changes: FileChanges, language: string): void {
  words.forEach((word, index) => {
    for (const { 0: test, 1: step, index: offset } of word.text.matchAll(WITH_NVCC)) {
      const start = word.start + offset;
      changes.replace(
        { start, end: start + test.length },
        step ? `$<${step}_LANGUAGE:${language}>` : '$<BOOL:1>',
        RULE,
      );
    }
    if (unquote(word.text) === 'NVIDIA' && words[index - 2]?.text.includes('CMAKE_CUDA_COMPILER_ID')) {
      changes.replace(word, `"\${CMAKE_${language}_COMPILER_ID}"`, RULE);
    }
    if (unquote(word.text) === 'CUDA' && words[index + 1]?.text === 'IN_LIST' && /lang/i.test(words[index + 2]?.text)) {
      changes.replace(word, `"${language}"`, RULE);
    }
  });
}

/** Hands a command's share of the CUDA language, and of the FindCUDA module, to another language. */
export function leaveCuda(command: CMakeCommand, changes: FileChanges, language: string): void {
  const { name, start, arguments: words } = command;
  const has = (text: string): boolean => words.some((word) => word.text === text);
  if (Object.hasOwn(FIND_CUDA_COMMANDS, name)) {
    if (name.startsWith('cuda_add')) {
      const flags = `CMAKE_${language}_FLAGS`;
      changes.insertLinesBefore(start, [`string(JOIN " " ${flags} \${${flags}} \${CUDA_NVCC_FLAGS})`], 'build-flag');
    }
    changes.replace({ start, end: start + name.length }, FIND_CUDA_COMMANDS[name], RULE);
    const options = words.find(({ text }) => text === 'OPTIONS');
    if (options && name.startsWith('cuda_add')) {
      changes.replace(options, `)${changes.lineEnd}target_compile_options(${words[0].text} PRIVATE`, RULE);
    }
  }
  if (name === 'set_target_properties') {
    for (const [key, value] of properties(words)) {
      if (CUDA_ONLY_PROPERTY.test(key.text)) changes.replace({ start: key.start, end: value.end }, '', RULE);
    }
  }
  passTestsForNvcc(words, changes, language);
  words.forEach((word, index) => {
    const text = unquote(word.text);
    const listsLanguages = name === 'project' ? index > 0 : name === 'enable_language' || name === 'check_language';
    if (text === 'CUDA' && (listsLanguages || /^(?:LINKER_)?LANGUAGE$/.test(words[index - 1]?.text))) {
      changes.replace(word, listsLanguages && has(language) ? '' : language, RULE);
    } else if (TOOLKIT_PATH.test(text) && /_directories$|link_libraries$/.test(name)) {
      changes.replace(word, '', RULE);
    } else if (text.startsWith('cuda_std_') && has(text.replace('cuda', language.toLowerCase()))) {
      changes.replace(word, '', RULE);
    }
    for (const { 0: cuda, index: offset } of word.text.matchAll(LANGUAGE_IN_NAME)) {
      const at = word.start + offset;
      changes.replace({ start: at, end: at + cuda.length }, cuda === 'cuda' ? language.toLowerCase() : language, RULE);
    }
  });
}
