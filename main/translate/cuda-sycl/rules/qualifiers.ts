// __host__ __device__ __forceinline__ int f()  ->  inline __attribute__((always_inline)) int f()
import { languageOf } from '../../languages';
import { NONE } from '../../syntax/tokens';
import type { Site, TokenRule } from '../file-port';

/** Whether the function here is defined in one translation unit and declared for use in others. */
function isUsedAcrossFiles({ port, region, at }: Site): boolean {
  const outline = region.functionAt(at);
  if (!outline || at > outline.nameIndex || region.macro) return false;
  const isInstantiation = region.tokens.at(outline.from) === 'template' && !outline.templateParameters;
  const all =
    port.context.index.functions
      .get(outline.name)
      ?.filter((other) => other.outline.scope.join() === outline.scope.join()) ?? [];
  const isInternal = all.some(
    (other) =>
      other.region.tokens
        .slice(other.outline.from, other.outline.nameIndex)
        .some((word) => /^(static|inline|__forceinline__|__inline__)$/.test(word)) && !other.outline.inClass,
  );
  if (isInstantiation || isInternal || (outline.inClass && outline.body !== NONE)) return false;
  const definers = all.filter((other) => other.outline.body !== NONE).map((other) => other.region.file);
  const units = definers.filter((file) => file.includedBy.size === 0 && languageOf(file.path) !== 'c-header');
  return units.length > 0 && all.some((other) => other.outline.body === NONE && !definers.includes(other.region.file));
}

const remove: TokenRule = ({ port, region, at }) => port.remove(region, { from: at, to: at + 1 }, 'sycl.qualifier');

const removeWithArguments: TokenRule = ({ port, region, at }) =>
  port.remove(
    region,
    { from: at, to: region.tokens.at(at + 1) === '(' ? region.tokens.skip(at + 1) : at + 1 },
    'sycl.qualifier',
  );

const translateExecutionSpace: TokenRule = (site) => {
  const { port, region, at } = site;
  if (port.context.variables.declares(region, at)) return;
  if (!isUsedAcrossFiles(site)) return remove(site);
  port.topics.add('errors');
  port.rename(region, at, 'SYCL_EXTERNAL', 'sycl.external');
};

/** The variable's own rule rewrites its qualifiers. A macro that stands for one is dealt with where it is used. */
const translateMemorySpace: TokenRule = (site) => {
  const { port, region, at } = site;
  const { variables } = port.context;
  if (region.macro && variables.qualifierOf(region.macro.name)) remove(site);
  else if (!variables.declares(region, at)) port.note('sycl-declaration', region, at);
};

const translateAlignment: TokenRule = ({ port, region, at }) => {
  const { tokens } = region;
  if (tokens.at(at + 1) !== '(') return;
  if (/^(struct|class|union)$/.test(tokens.at(at - 1))) return port.rename(region, at, 'alignas', 'sycl.qualifier');
  port.rename(region, at, '__attribute__((aligned', 'sycl.qualifier');
  port.rename(region, tokens.skip(at + 1) - 1, ')))', 'sycl.qualifier');
};

export const QUALIFIER_RULES: Record<string, TokenRule> = {
  __global__: translateExecutionSpace,
  __device__: translateExecutionSpace,
  __constant__: translateMemorySpace,
  __managed__: translateMemorySpace,
  __host__: remove,
  __grid_constant__: remove,
  __device_builtin__: remove,
  CUDART_CB: remove,
  __launch_bounds__: removeWithArguments,
  __maxnreg__: removeWithArguments,
  __align__: translateAlignment,
  __builtin_align__: translateAlignment,
  __forceinline__: ({ port, region, at }) => {
    const outline = region.functionAt(at);
    const isInline = outline && region.tokens.slice(outline.from, outline.nameIndex).includes('inline');
    port.rename(region, at, `${isInline ? '' : 'inline '}__attribute__((always_inline))`, 'sycl.qualifier');
  },
  __noinline__: ({ port, region, at }) => {
    if (!/^[(,]$/.test(region.tokens.at(at - 1)))
      port.rename(region, at, '__attribute__((noinline))', 'sycl.qualifier');
  },
};
