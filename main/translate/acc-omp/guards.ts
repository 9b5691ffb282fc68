import type { FilePort } from './site';

/** What `_OPENACC` is under GCC, for code that compares or prints it. */
export const OPENACC_VERSION = '201711';

const COMPARED = /\b_OPENACC(?=\s*[<>=!])|(?<=[<>=]\s*)_OPENACC\b/g;
const NEEDS_OPENMP =
  /^#\s*(?:(?:el)?ifdef\s+_OPENMP|(?:el)?if\s*\(?\s*(?:defined\s*\(?\s*)?_OPENMP[\s)]*)\s*(?:\/[/*].*|!.*)?$/;
const REFUSES_OPENMP = /^#\s*(?:ifndef\s+_OPENMP|if\s*!\s*defined\s*\(?\s*_OPENMP[\s)]*)\s*(?:\/[/*].*|!.*)?$/;

export function portedCondition(line: string): string {
  return line.replace(COMPARED, `(defined(_OPENMP) ? ${OPENACC_VERSION} : 0)`).replace(/\b_OPENACC\b/g, '_OPENMP');
}

/**
 * `#ifdef _OPENACC` becomes `#ifdef _OPENMP`. Where a test of `_OPENMP` chooses between host threads and OpenACC,
 * it is fixed at the OpenACC side, which the port would otherwise never compile.
 */
export function translateGuards(file: FilePort): void {
  const { text, writer, preprocessor } = file;
  if (!text.includes('_OPEN')) return;
  const tests = preprocessor.filter(
    ({ name, start, end }) => /^(?:if|elif)/.test(name) && text.slice(start, end).includes('_OPENACC'),
  );
  const openAccSides = [...file.sites.map(({ start }) => start), ...tests.map(({ end }) => end)];
  for (const { lines: heads } of new Set(
    text.includes('_OPENMP') ? openAccSides.flatMap((offset) => file.conditionals.around(offset)) : [],
  )) {
    for (const head of heads) {
      const isOwn = head === heads.at(-1);
      if (!(isOwn ? REFUSES_OPENMP : NEEDS_OPENMP).test(text.slice(head.start, head.end))) continue;
      const keyword = head.name.startsWith('el') ? 'elif' : 'if';
      writer.edits.replace(
        head.start,
        head.end,
        `#${keyword} ${Number(isOwn)} /* was a test of _OPENMP, for host threads */`,
        'host-openmp',
      );
    }
  }
  for (const { start, end } of tests)
    writer.edits.replace(start, end, portedCondition(text.slice(start, end)), 'guard');
}
