// A macro from the command line, such as -DN=1, would replace that word in SYCL's headers, so it is hidden from them.
import { isCFamily, languageOf } from '../languages';
import type { Project } from '../types';

const DEFINITION = /(?:-D ?|_definitions ?\((?:\S+ +(?:PRIVATE|PUBLIC) +)?)([A-Za-z]\w*)/g;
/** The words of the header that icpx reads ahead of each file, before any support header can hide a macro. */
const READ_FIRST = /^(?:[INT]|Cond|Func|KNT|Name)$/;

export const FIRST_HEADER = 'portwright/before_macros.hpp';

function definedByBuild({ texts }: Project): string[] {
  const names = [...texts].flatMap(([path, text]) =>
    isCFamily(languageOf(path)) ? [] : [...text.matchAll(DEFINITION)].map(([, name]) => name),
  );
  return names.filter((name) => !/^(NDEBUG|SYCL|PW_)/.test(name));
}

function hiding(names: Iterable<string>): { HIDE: string; RESTORE: string } {
  const hidden = [...new Set(names)];
  return {
    HIDE: hidden.map((name) => `#pragma push_macro("${name}")\n#undef ${name}`).join('\n'),
    RESTORE: hidden.map((name) => `#pragma pop_macro("${name}")`).join('\n'),
  };
}

/** The directives that go round SYCL's headers. Single letters are hidden even where no build file names them. */
export function macroGuards(project: Project): ReturnType<typeof hiding> {
  return hiding([...'ABCDEFGHIJKLMNOPQRSTUVWXYZ', ...definedByBuild(project)]);
}

/** The text of `FIRST_HEADER`, if the build needs one. */
export function firstHeaderText(project: Project): string | undefined {
  const clashing = definedByBuild(project).filter((name) => READ_FIRST.test(name));
  if (clashing.length === 0) return undefined;
  const { HIDE, RESTORE } = hiding(clashing);
  return `// icpx reads this SYCL header ahead of each file, where macros from the command line would break it.
#if defined(SYCL_LANGUAGE_VERSION) && __has_include(<sycl/detail/kernel_desc.hpp>)
${HIDE}
#include <sycl/detail/kernel_desc.hpp>
${RESTORE}
#endif
`;
}
