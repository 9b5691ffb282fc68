import { isCFamily, languageOf } from '../translate/languages';
import { lineFinder, textStart } from '../translate/syntax/lines';
import { codeOnly, type Syntax } from './code-only';
import { CANDIDATES, meaningOf, type Meaning } from './markers';
import type { ScannedModel } from './types';

export interface Sighting extends Omit<Meaning, 'model'> {
  model?: ScannedModel;
  line: number;
  guard?: string;
}

export function syntaxOf(path: string): Syntax | undefined {
  const language = languageOf(path);
  if (language === 'fortran') return /\.(?:f|for|ftn|f77)$/i.test(path) ? 'fixed-fortran' : 'fortran';
  if (/\.(?:fh|finc)$/i.test(path)) return 'fortran';
  return isCFamily(language) || /\.cl$/i.test(path) ? 'c' : language === 'python' ? 'python' : undefined;
}

// Fortran projects keep interfaces and declarations in headers that are named like C's.
const FORTRAN_HEADER =
  /^[ \t]*(?:end[ \t]*(?:subroutine|function|interface)|implicit[ \t]+none|!\$(?:omp|acc|cuf))\b/im;

/** Maps offsets, asked for in order, to the macros that the innermost `#if` tests. An include guard is none. */
function guardFinder(code: string): (offset: number) => string | undefined {
  const conditionals = code.matchAll(
    /^[ \t]*#[ \t]*(ifn?def|if|elif|else|endif)\b(.*)(?=(?:\s{1,40}#[ \t]*define[ \t]+(\w+))?)/gm,
  );
  const open: (string | undefined)[] = [];
  let next = conditionals.next();
  return (offset) => {
    for (; !next.done && next.value.index < offset; next = conditionals.next()) {
      const [, name, test, defined] = next.value;
      const closed = name.startsWith('if') ? undefined : open.pop();
      const condition = test
        .replace(/\bdefined\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, '$1$2')
        .replace(/\s+/g, ' ')
        .replaceAll('! ', '!')
        .trim();
      if (name === 'else')
        open.push(
          closed && (/^!\w+$/.test(closed) ? closed.slice(1) : /^\w+$/.test(closed) ? `!${closed}` : `!(${closed})`),
        );
      else if (name === 'ifndef') open.push(defined === condition ? open.at(-1) : `!${condition}`);
      else if (name !== 'endif') open.push(condition);
    }
    return open.at(-1);
  };
}

/** Reads files for markers. It remembers what each spelling means, since a project repeats a few thousand. */
export class MarkerReader {
  private readonly meanings = { c: new Map<string, Meaning>(), other: new Map<string, Meaning>() };

  read(path: string, whole: string, named: Syntax): Sighting[] {
    const text = whole.slice(textStart(whole));
    const syntax = languageOf(path) === 'c-header' && FORTRAN_HEADER.test(text) ? 'fortran' : named;
    // Most files have no marker even in their comments, which is quicker to see.
    let hasMarker = false;
    for (const [candidate] of text.matchAll(CANDIDATES[syntax]))
      if ((hasMarker = this.meaning(candidate, syntax) !== undefined)) break;
    if (!hasMarker && !/\.cuf?$/i.test(path)) return [];

    const code = codeOnly(text, syntax);
    if (syntax === 'python' && !/^[ \t]*(?:import|from)[ \t].*\b(?:torch|tensorflow)\b/m.test(code)) return [];
    const [lineOf, guardOf] = [lineFinder(code), guardFinder(code)];
    const found: (Meaning & Pick<Sighting, 'line' | 'guard'>)[] = [];
    for (const { 0: candidate, index } of code.matchAll(CANDIDATES[syntax])) {
      let meaning = this.meaning(candidate, syntax);
      if (!meaning) continue;
      const line = lineOf(index);
      const last = found.at(-1);
      // A continuation line is of the same kind as its directive.
      const continues =
        last?.model === 'openmp-offload' &&
        last.line === line - 1 &&
        (candidate[4] === '&' || /&\s*\S$/.test(code.slice(Math.max(0, index - 80), index)));
      if (continues && meaning.model === 'openmp') meaning = { model: 'openmp-offload' };
      found.push({ ...meaning, line, guard: guardOf(index) });
    }

    const has = (model: Meaning['model']): boolean => found.some((one) => one.model === model);
    const own = /\.cu$/i.test(path) && !has('hip') ? 'cuda' : /\.cuf$/i.test(path) ? 'cuda-fortran' : undefined;
    if (own && !has(own) && !has('kernel')) found.unshift({ model: own, line: 1 });
    const kernels = (has('hip') || /\.hip$/i.test(path)) && !has('cuda') ? 'hip' : 'cuda';
    return found.map((one) => ({ ...one, model: one.model === 'kernel' ? kernels : one.model }));
  }

  private meaning(candidate: string, syntax: Syntax): Meaning | undefined {
    const known = syntax === 'c' ? this.meanings.c : this.meanings.other;
    // A directive's first words decide. The copy lets go of the file that a slice would keep in memory.
    const key = candidate.slice(0, 60);
    let meaning = known.get(key);
    if (!meaning) known.set(Buffer.from(key, 'latin1').toString('latin1'), (meaning = meaningOf(candidate, syntax)));
    return meaning.model || meaning.library || meaning.feature ? meaning : undefined;
  }
}
