export type Syntax = 'c' | 'fortran' | 'fixed-fortran' | 'python';

// Each pattern matches comments and strings. Its first group matches what only looks like one, and is kept.
const FORTRAN = String.raw`^[ \t]*#[ \t]*(?:include|if|elif).*|\bname[ \t]*=[ \t]*["']\w+["'](?=[ \t]*\))|^[ \t]*!(?:\$(?:omp|acc|cuf|(?=[ \t]))|@(?:cuf|acc))`;
const FORTRAN_NOISE = String.raw`!.*|"[^"\n]*"?|'[^'\n]*'?`;
const NOISE: Record<Syntax, RegExp> = {
  c: /(#[ \t]*include[ \t]*["<][^\n">]*[">]?|_Pragma[ \t]*\([ \t]*"[^"\n]*"|\b\d[\w']*)|\/\/(?:.*\\\r?\n)*.*|\/\*[^]*?(?:\*\/|$)|R"([^\s()\\"]{0,16})\([^]*?(?:\)\2"|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\.)*'?/g,
  fortran: new RegExp(`(${FORTRAN})|${FORTRAN_NOISE}`, 'gim'),
  'fixed-fortran': new RegExp(String.raw`(${FORTRAN}|^[c*]\$(?:omp|acc|cuf))|^[c*].*|${FORTRAN_NOISE}`, 'gim'),
  python: /(?!)()|#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?/g,
};

/** The text without its comments and strings, line for line. Directives and included names stay. */
export function codeOnly(text: string, syntax: Syntax): string {
  return text.replace(
    NOISE[syntax],
    (noise, kept?: string) => kept ?? (noise.includes('\n') ? noise.replace(/[^\n]+/g, '') : ' '),
  );
}
