export type Language = 'cuda' | 'c' | 'c++' | 'c-header' | 'fortran' | 'make' | 'cmake' | 'python';

const EXTENSIONS: Record<Language, string> = {
  cuda: 'cu',
  c: 'c',
  'c++': 'cpp cc cxx c++ hip',
  'c-header': 'h hh hpp hxx h++ cuh inc inl ipp tpp tcc txx def',
  fortran: 'f for ftn f77 f90 f95 f03 f08 f18 fpp fh cuf',
  make: 'mk make mak',
  cmake: 'cmake',
  python: 'py',
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) => list.split(' ').map((one) => [one, language as Language])),
);

const BUILD_FILE =
  /(?:^|\/)(?:(cmakelists\.txt)|(?:gnu)?makefile(?:[._-][^/]*)?|make\.(?:inc|def|config|rules)[^/]*)$/i;

/** The language that a file's name implies, in any letter case; undefined for data and everything else. */
export function languageOf(path: string): Language | undefined {
  const build = BUILD_FILE.exec(path);
  if (build) return build[1] ? 'cmake' : 'make';
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : BY_EXTENSION.get(path.slice(dot + 1).toLowerCase());
}

export function isCFamily(language: Language | undefined): boolean {
  return language === 'cuda' || language === 'c' || language === 'c++' || language === 'c-header';
}
