import type { FileChanges } from './changes';
import type { CMakeCommand } from './cmake-syntax';
import { takesValue, UNOPTIMISED } from './flags';
import type { BuildTarget } from './types';
import { unquote, type Word } from './words';

const OPTION_LISTS = /^(?:target|add)_(?:compile|link)_options$/;
const OTHER_FLAG_COMMANDS = /link_libraries$|^add_definitions$|^set_\w*propert|^cuda_(?:add|compile)/;
const FLAG_VARIABLE = /FLAGS|OPTIONS|OPTS|GENCODE|ARCH|NVCC|CUDA|LIBS/i;
const NO_OPTION = /^(?:\$<\$<COMPILE_LANGUAGE|CUDA|SHELL|PRIVATE|PUBLIC|INTERFACE)$/;
// A flag ends where a list item or a generator expression does.
const FLAG_OR_VALUE = /-(?:\\"[^"]*"|(?<==)"[^"]*"|[^\s;">])*|\\"[^"]*"|'[^']*'|[^\s;">:]+/g;

export function assignedVariable({ name, arguments: words }: CMakeCommand): Word | undefined {
  if (name === 'set') return words[0];
  return (name === 'list' || name === 'string') && /^(?:APPEND|PREPEND)$/.test(words[0]?.text) ? words[1] : undefined;
}

function wordsIn({ text, start }: Word): Word[] {
  return [...unquote(text).matchAll(FLAG_OR_VALUE)].map((match) => {
    const at = start + Number(unquote(text) !== text) + match.index;
    return { text: match[0], start: at, end: at + match[0].length };
  });
}

/** Maps the compiler flags in a command. Says whether that leaves it with nothing to do. */
export function portCMakeFlags(command: CMakeCommand, changes: FileChanges, target: BuildTarget): boolean {
  const variable = assignedVariable(command);
  const isOptionList = OPTION_LISTS.test(command.name);
  if (!(variable ? FLAG_VARIABLE.test(variable.text) : isOptionList || OTHER_FLAG_COMMANDS.test(command.name))) {
    return false;
  }
  if (!command.arguments.some(({ text }) => text.includes('-'))) return false;

  const bare: Word[] = [];
  const lists = [{ words: bare, separator: ' ' }];
  for (const word of command.arguments.filter(({ start }) => start > (variable?.start ?? 0))) {
    if (!word.text.startsWith('"')) bare.push(...wordsIn(word));
    else if (takesValue(bare.at(-1)?.text ?? '', target)) bare.push(word);
    else lists.push({ words: wordsIn(word), separator: isOptionList && !word.text.includes('SHELL:') ? ';' : ' ' });
  }
  // CMake passes these to the link as well, and adds `-c` itself.
  const usable = (flags: string): string => (/^-c$|^-x /.test(flags) ? '' : flags);
  const left = lists.flatMap(({ words, separator }) =>
    changes.mapFlags(words, (flags) => usable(flags).replaceAll(' ', separator)),
  );

  const unoptimised = left.findLast(({ text }) => UNOPTIMISED.test(text));
  if (unoptimised && target.whenUnoptimised) {
    const forCxx = ` "$<$<COMPILE_LANGUAGE:CXX>:SHELL:${target.whenUnoptimised}>"`;
    if (isOptionList) changes.insert(command.end - 1, forCxx, 'build-flag');
    else if (/CXX|CUDA|NVCC/.test(variable?.text ?? ''))
      changes.insert(unoptimised.end, ` ${target.whenUnoptimised}`, 'build-flag');
  }
  const changed = left.length < lists.reduce((count, { words }) => count + words.length, 0);
  if (!changed) return false;
  if (!variable)
    return (
      isOptionList && left.slice(command.name.startsWith('target') ? 1 : 0).every(({ text }) => NO_OPTION.test(text))
    );
  return left.every(({ text }) => text === `\${${variable.text}}`) && (command.name !== 'set' || left.length > 0);
}
