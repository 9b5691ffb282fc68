import type { FlagRule } from './types';
import { unquote } from './words';

/** nvcc takes each long option with one dash as well as two. */
function spellings(list: string): string[] {
  return list.split(/\s+/).flatMap((name) => (name.length === 1 ? [`-${name}`] : [`-${name}`, `--${name}`]));
}

/** The options in `a,b` or `"a b"`. The commas of `-Wl,` and of a Make function are its own. */
function passedOn(value: string): string[] {
  const options = unquote(value.replace(/^\\"(.*)\\"$/s, '$1'));
  if (/\$[({][a-z-]+ /.test(options)) return [options];
  return options.split(/\s+/).flatMap((one) => (/^-W[lap]\\*,/.test(one) ? one.replaceAll('\\', '') : one.split(',')));
}

const withPrefix = (prefix: string) => (value: string) =>
  passedOn(value)
    .map((one) => prefix + one)
    .join(' ');

export const NVCC_FAST_MATH = spellings('use_fast_math');

const TOOLKIT = String.raw`(?:/(?:usr/local|opt)/cuda[\w.-]*|\$(?:ENV)?[({]CUDA\w*(?:PATH|HOME|ROOT|ROOT_DIR|TOOLKIT)[)}])`;

/** nvcc's own flags, for any Clang-based compiler. A target lists its exceptions ahead of these. */
export const NVCC_FLAGS: FlagRule[] = [
  { names: spellings('Xcompiler compiler-options'), takesValue: true, to: withPrefix('') },
  // `-Xlinker` itself may be GCC's, whose value is one option; it only needs help with nvcc's lists.
  { names: /-Xlinker=.*/, to: (word) => withPrefix('-Xlinker ')(word.slice('-Xlinker='.length)) },
  { names: ['-Xlinker'], takesValue: true, to: (value) => withPrefix('-Xlinker ')(value).trimEnd() },
  { names: spellings('linker-options'), takesValue: true, to: withPrefix('-Xlinker ') },
  { names: ['-x', '--x'], takesValue: true, to: (language) => `-x ${language === 'cu' ? 'c++' : language}` },
  { names: ['-std', '--std'], takesValue: true, to: (standard) => `-std=${standard}` },
  { names: spellings('dc device-c dw device-w compile'), to: '-c' },
  { names: ['--shared'], to: '-shared' },
  { names: ['-export-dynamic'], to: '-rdynamic' },
  { names: ['--debug'], to: '-g' },
  { names: ['--disable-warnings'], to: '-w' },
  { names: ['--optimize'], takesValue: true, to: (level) => `-O${level}` },
  { names: ['--output-file'], takesValue: true, to: (file) => `-o ${file}` },
  { names: ['--include-path'], takesValue: true, to: withPrefix('-I') },
  { names: ['--system-include'], takesValue: true, to: withPrefix('-isystem ') },
  { names: ['--library-path'], takesValue: true, to: withPrefix('-L') },
  { names: ['--library'], takesValue: true, to: withPrefix('-l') },
  { names: ['--define-macro'], takesValue: true, to: withPrefix('-D') },
  { names: ['--undefine-macro'], takesValue: true, to: withPrefix('-U') },
  { names: ['--pre-include'], takesValue: true, to: withPrefix('-include ') },
  { names: ['--generate-dependencies'], to: '-M' },
  { names: ['--generate-dependencies-with-compile'], to: '-MD' },
  { names: spellings('fmad'), takesValue: true, to: (on) => (on === 'false' ? '-ffp-contract=off' : '') },
  { names: /--?Werror=(?:all-warnings|cross-execution|default-stream|ext-lambda|missing-launch)\S*/, to: '' },
  { names: ['--Werror'], takesValue: true, to: '' },
  {
    names: spellings(`arch gpu-architecture code gpu-code gencode generate-code ccbin compiler-bindir Xptxas
      ptxas-options Xnvlink nvlink-options Xcudafe Xcicc Xfatbin Xarchive maxrregcount rdc relocatable-device-code cudart
      cudadevrt default-stream ftz prec-div prec-sqrt t threads split-compile diag-suppress diag-warn diag-error machine
      keep-dir dopt Ofc Ofast-compile compress-mode target-dir target-directory static-global-template-stub`),
    takesValue: true,
    to: '',
  },
  {
    names: spellings(`G device-debug lineinfo generate-line-info expt-relaxed-constexpr expt-extended-lambda
      extended-lambda Wno-deprecated-gpu-targets res-usage resource-usage keep src-in-ptx source-in-ptx restrict dlto
      extra-device-vectorization forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts
      allow-unsupported-compiler display-error-number no-host-device-initializer-list no-compress Wext-lambda-captures-this
      Wdefault-stream-launch Wmissing-launch-bounds use-local-env ewp extensible-whole-program`),
    to: '',
  },
  // nvc++, when it compiles CUDA.
  { names: /-(?:cuda|(?:gpu|cudalib|Minfo|Mcuda)(?:=.*)?)/, to: '' },
  { names: /--?(?:maxrregcount|t|threads)\d+/, to: '' },
  { names: spellings('ptx cubin fatbin optix-ir ltoir'), to: (flag) => flag, unsupported: true },
  { names: /-l(?:cudart(?:_static)?|cuda|cudadevrt|culibos|nvToolsExt|nvtx3\w*)/, to: '' },
  { names: new RegExp(`(?:-[IL]|-Wl,-rpath[,=])"?${TOOLKIT}/(?:include|lib|targets)[\\w/-]*"?`), to: '' },
];
