// Names that stay as they are, and need a header or a conversion to mean what they did under nvcc.
import { HIP_SUPPORT, HOST_MATH } from '../catalogue/hip';
import { isQualified, ownerOf } from '../cuda/ownership';
import type { NameRule, Site, WordRules } from './port';

/** What nvcc's implicit includes declare and hipcc's do not. Without <math.h>, `sqrt` of a float is a double. */
const HOST_OVERLOADS =
  /^(?:is(?:nan|inf|finite)|signbit|f?abs|sqrt|cbrt|pow|exp2?|log(?:2|10)?|a?(?:sin|cos|tan)h?|atan2|floor|ceil|round|fm(?:od|in|ax|a)|hypot|erfc?)$/;
const WIDE_OR_NARROW_ATOMICS =
  /(?:(?<!unsigned )long long(?: int)?|\bint64_t|unsigned short(?: int)?|ushort|uint16_t) ?[*&>;]/;
const NEEDS_HALF = /^(?:__half2?|__float2half\w*)$/;
const INCLUDES_HALF = /cuda_(?:fp16|bf16|fp8)\.h/;
/** Macros that HIP's headers leave defined. */
const HIP_MACROS = /^(?:MASK[12]|HW_ID|ICMP_NE|DEPRECATED|ADDRESS_SPACE_CONSTANT)$/;
const INDEX = /^(?:threadIdx|blockIdx|blockDim|gridDim)$/;

const isFree = ({ out, region, at }: Site): boolean => out.isCuda && !isQualified(region, at);

function needs(header: string, when: (site: Site) => boolean = () => true): NameRule {
  return (site) => {
    if (!site.out.needs.has(header) && isFree(site) && when(site)) site.out.need(header);
  };
}

const isCall = (site: Site): boolean => site.next() === '(' && ownerOf(site.index, site.region, site.at) !== 'user';

/** A project's own `template <class A, class B> min(A, B)` would tie with the support header's. */
const lacksOwnTemplate = ({ index, word, region }: Site): boolean =>
  !index.visibleFunctions(word, region.file).some(({ outline }) => (outline.templateParameters?.length ?? 0) > 1);

/** The name that the innermost call round an argument calls; '' if the brackets are no call's. */
function calleeOf(site: Site): string {
  const { tokens } = site.region;
  let open = site.at - 1;
  while (open >= 0 && !/^[([{;]$/.test(tokens.at(open)))
    open = Math.min(open, tokens.partner(open) < 0 ? open : tokens.partner(open)) - 1;
  return tokens.at(open) === '(' && tokens.isName(open - 1) ? tokens.at(open - 1) : '';
}

/** `printf("%u", threadIdx.x)` -> `printf("%u", unsigned(threadIdx.x))`, wherever the type itself is taken. */
function portIndex(site: Site): void {
  const [before, after] = [site.next(-1), site.next(3)];
  if (!/^[(,=?]$/.test(before) || !/^[),;:]$/.test(after) || site.next() !== '.' || !site.out.isCuda) return;
  const { index, region, at } = site;
  let takesType = before === '?' && INDEX.test(site.next(4));
  if (before === '=') takesType = site.next(-3) === 'auto' || site.next(-4) === 'auto';
  else if (before !== '?') {
    const callee = calleeOf(site);
    const isTemplate =
      index.names.get(callee)?.some(({ kind }) => kind === 'macro') ||
      index.functions.get(callee)?.some(({ outline }) => outline.templateParameters);
    takesType =
      Boolean(isTemplate) || /printf$|^(?:min|max|decltype)$|shfl|match_|reduce|_scan$|^atomic\w+_block$/.test(callee);
  }
  if (takesType && ownerOf(index, region, at) === 'cuda')
    site.wrap({ from: at, to: at + 3 }, 'unsigned(', ')', 'hip-index');
}

const hideHipMacro: NameRule = (site) => needs(`#undef ${site.word}`)(site);

const supportRule = (header: string): NameRule =>
  header === 'min_max.hpp' ? needs(header, (site) => isCall(site) && lacksOwnTemplate(site)) : needs(header);

export const DEVICE_NAME_RULES: WordRules = [
  [INDEX, portIndex],
  ...HIP_SUPPORT.map(([pattern, header]) => [pattern, supportRule(header)] as const),
  [HOST_MATH, needs('host_math.hpp', (site) => !site.isOnDevice && isCall(site))],
  [HOST_OVERLOADS, needs('math.h', (site) => site.next() === '(' && !site.isOnDevice)],
  [NEEDS_HALF, needs('hip/hip_fp16.h', (site) => !site.out.port.mentions(INCLUDES_HALF))],
  [HIP_MACROS, hideHipMacro],
  [/^atomic(?:Min|Max|And|Or|Xor|CAS)$/, needs('atomics.hpp', ({ out }) => out.port.mentions(WIDE_OR_NARROW_ATOMICS))],
];
