// cub::BlockReduce<float, 256>    ->  pw::group_reduce<float, 256>
// thrust::sort(a, b, thrust::less<int>())  ->  pw::dpl::sort(a, b, std::less<int>())
// cuBLAS, cuFFT and cuRAND are renamed from the catalogue, like the runtime.
import { CUDA_NAMES, type CudaName, VENDOR_LIBRARIES, type VendorLibrary } from '../../catalogue';
import {
  CUB_DEVICE_FUNCTION,
  CUB_MISSING_MEMBER,
  CUB_TO_SYCL,
  THRUST_MISSING,
  THRUST_TO_SYCL,
} from '../../catalogue/template-libraries';
import { isQualified, ownerOf } from '../../cuda/ownership';
import { compiledWith, type SourceFile } from '../../cuda/source-file';
import type { PortContext } from '../context';
import type { Site, TokenRule } from '../file-port';
import { isPortedLibrary, PORTED_HEADER } from './ported';

const NAMESPACES: Readonly<Record<string, ReadonlyMap<string, CudaName>>> = {
  cub: CUB_TO_SYCL,
  thrust: THRUST_TO_SYCL,
};
/** cuBLASLt is not ported at all, and has its blocker at the #include. */
const MATHS_NAME = /^(?:cu(?:blas|fft|rand)|CU(?:BLAS|FFT|RAND)_)(?!Lt)/;
const DEVICE_POLICY = /^(?:system::)?cuda::par(?:_nosync)?$/;
/** The numbers in kernels are the same only for Philox, and there only as integers and floats. */
const OTHER_SEQUENCE = /^curand(?:CreateGenerator|State(?:XORWOW|MRG32k3a)?(?:_t)?|_\w+_double)$/;

const libraryOf = (name: string): VendorLibrary | undefined => VENDOR_LIBRARIES.find(({ names }) => names.test(name));

function noteMissing({ port, region, at }: Site, name: string, library: VendorLibrary): void {
  port.noteOnce('sycl-library', region.tokens.start(at), `${name} is not ported. Look for it in ${library.sycl}.`);
}

/** A call, type or constant of a ported library that the catalogue lacks. */
function noteUnknownName(site: Site): void {
  const { port, region, at } = site;
  const { context, file } = port;
  const name = region.tokens.at(at);
  const library = libraryOf(name);
  const isApi = region.tokens.at(at + 1) === '(' || /_t$|^CU|^curandState/.test(name);
  if (!library || !isApi || context.index.names.has(name) || ownerOf(context.index, region, at) !== 'cuda') return;
  if (context.seesInclude(file, library.header)) noteMissing(site, name, library);
}

/** Renames the tokens from `from` to the site, which is a member of the namespace. */
function translateMember(site: Site, namespace: string, from: number): void {
  const { port, region, at } = site;
  const { tokens } = region;
  const name = tokens.at(at);
  const entry = NAMESPACES[namespace].get(name);
  const missing = (what: string): void => noteMissing(site, `${namespace}::${what}`, libraryOf(namespace)!);
  const policyEnd = [at + 3, at + 5].find((to) => DEVICE_POLICY.test(tokens.slice(at, to).join('')));
  if (policyEnd) {
    port.topics.add('algorithms');
    return port.replace(region, { from, to: policyEnd }, 'pw::dpl::device', 'sycl.library');
  }
  // A branch for the project's own HIP build.
  if (name === 'hip') return;
  if (!entry) return missing(name);
  if (name.startsWith('Device') && tokens.at(at + 1) === '::' && !CUB_DEVICE_FUNCTION.test(tokens.at(at + 2)))
    return missing(`${name}::${tokens.at(at + 2)}`);
  if (entry.topic === 'algorithms' && tokens.at(at + 1) === '(' && port.context.device.contains(region, at))
    return missing(`${name} inside a kernel`);
  port.topics.add(entry.topic);
  if (entry.topic === 'sub_group_algorithms') port.topics.add('sub_group');
  // A using-declaration must keep the name that it brings in.
  if (tokens.at(from - 1) === 'using' && namespace === 'cub')
    return port.remove(region, { from: from - 1, to: at + 2 }, 'sycl.library');
  port.replace(region, { from, to: at + 1 }, entry.sycl, 'sycl.library');
}

const translateNamespace: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const namespace = tokens.at(at);
  if (isQualified(region, at) || !port.context.seesInclude(port.file, PORTED_HEADER)) return;
  if (tokens.at(at + 1) === '::') return translateMember({ ...site, at: at + 2 }, namespace, at);
  if (tokens.at(at - 1) !== 'namespace' && tokens.at(at - 3) !== 'namespace') return;
  if (tokens.at(at - 2) !== 'using')
    return noteMissing(site, `This use of namespace ${namespace}`, libraryOf(namespace)!);
  if (namespace === 'cub') return port.remove(region, { from: at - 2, to: at + 2 }, 'sycl.library');
  port.topics.add('containers');
  port.rename(region, at, 'pw::dpl', 'sycl.library');
};

/** The files in which a namespace's names need no qualifier. */
function filesOpening({ index }: PortContext, namespace: string): ReadonlySet<SourceFile> {
  const opens = new RegExp(`\\busing\\s+(?:namespace\\s+${namespace}\\b|${namespace}::)`);
  return compiledWith(index.files.filter(({ source }) => opens.test(source.text)));
}

/** `using Sum = ...`, `typedef ...> Sum;` and `class Sum` in a function or a template's head, which no index lists. */
function hasLocalType({ source }: SourceFile, name: string): boolean {
  return new RegExp(
    `\\b(?:using|struct|class|typename)\\s+${name}\\s*[={,>]|\\btypedef\\b[^;]{0,400}\\b${name}\\s*;`,
  ).test(source.text);
}

function openedNameRule(namespace: string, files: ReadonlySet<SourceFile>): TokenRule {
  const shadowed = new Map<SourceFile, boolean>();
  return (site) => {
    const { port, region, at } = site;
    const { file, context } = port;
    if (!files.has(file) || isQualified(region, at)) return;
    if (!shadowed.has(file)) shadowed.set(file, hasLocalType(file, region.tokens.at(at)));
    // An alias often takes the name of the template that it stands for.
    const isOwn = shadowed.get(file) ? region.tokens.at(at + 1) !== '<' : ownerOf(context.index, region, at) !== 'cuda';
    if (!isOwn) translateMember(site, namespace, at);
  };
}

/** Rules by word, for the libraries that the project includes. */
export function libraryRules(context: PortContext): [string, TokenRule][] {
  const { files } = context.index;
  const users = files.filter(({ outsideIncludes }) => outsideIncludes.some(({ name }) => isPortedLibrary(name)));
  if (users.length === 0) return [];
  const words = new Set<string>();
  for (const { regions } of compiledWith(users))
    for (const { tokens } of regions) for (const word of tokens.words) words.add(word);
  const [inCub, inThrust] = ['cub', 'thrust'].map((namespace) => filesOpening(context, namespace));
  const ruleFor = (word: string): TokenRule | undefined => {
    if (Object.hasOwn(NAMESPACES, word)) return translateNamespace;
    if (CUB_TO_SYCL.has(word)) return openedNameRule('cub', inCub);
    if (THRUST_MISSING.test(word)) return openedNameRule('thrust', inThrust);
    if (context.index.names.has(word)) return undefined;
    if (CUB_MISSING_MEMBER.test(word)) return (site) => noteMissing(site, word, libraryOf('cub')!);
    if (OTHER_SEQUENCE.test(word))
      return ({ port, region, at }) => port.noteOnce('sycl-random-sequence', region.tokens.start(at));
    return MATHS_NAME.test(word) && !CUDA_NAMES.has(word) ? noteUnknownName : undefined;
  };
  return [...words].flatMap((word) => {
    const rule = ruleFor(word);
    return rule ? [[word, rule] as [string, TokenRule]] : [];
  });
}
