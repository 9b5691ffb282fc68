// cub::WarpReduce<float>  ->  hipcub::WarpReduce<float, 32>
// namespace cg = cooperative_groups;  ->  namespace cg = pw::groups;
import { isInHipCub } from '../catalogue/hip';
import { isQualified } from '../cuda/ownership';
import { NONE } from '../syntax/tokens';
import { type HipPort, oneOf, type Site, type WordRules } from './port';

/** All that HIP's cooperative groups lack, or do across a whole wavefront. */
const BEYOND_HIP_GROUPS =
  /\b(?:tiled_partition|thread_block_tile|coalesced_(?:threads|group)|this_thread\s*\(|memcpy_async|invoke_one|(?:group_dim|num_threads|dim_threads|block_rank|num_blocks|block_index|dim_blocks|synchronize)\s*\()/;
const GROUPS_WITHOUT_COUNTERPART =
  /^(?:this_cluster|cluster_group|this_multi_grid|multi_grid_group|block_tile_memory|invoke_one_broadcast|(?:reduce|(?:in|ex)clusive_scan)_(?:update|store)(?:_async)?)$/;
const USES_GROUPS = /cooperative_groups/;
const USES_CUB = /[<"]cub\//;
const OPENS_CUB = /using\s+namespace\s+cub\b/;

/** hipCUB's warp is a wavefront unless told: the position of that template argument, and the defaults before it. */
const CUB_WARP_ARGUMENT: Record<string, [number, string?]> = {
  WarpReduce: [1],
  WarpScan: [1],
  WarpExchange: [2],
  WarpMergeSort: [2],
  WarpLoad: [3, 'hipcub::WARP_LOAD_DIRECT'],
  WarpStore: [3, 'hipcub::WARP_STORE_DIRECT'],
};
const CUB_LANE_FUNCTION = /^(?:LaneId|WarpId|LaneMask(?:Lt|Le|Gt|Ge))$/;
const CUB_WHOLE_WAVEFRONT = /^(?:WARP_(?:BALLOT|ANY|ALL)|WarpMask|MatchAny|\w+WarpStriped|WarpStripedToBlocked)$/;

export const needsOwnGroups = (port: HipPort): boolean => port.mentions(BEYOND_HIP_GROUPS);

function portGroupsNamespace(site: Site): void {
  if (!isQualified(site.region, site.at) && needsOwnGroups(site.out.port)) site.rename('pw::groups', 'hip-groups');
}

function checkGroupsName(site: Site): void {
  if (!site.out.port.mentions(USES_GROUPS) || site.index.names.has(site.word)) return;
  const isTile = /tile/.test(site.word) && !GROUPS_WITHOUT_COUNTERPART.test(site.word);
  if (!isTile) site.note('hip-no-counterpart', `The port's cooperative groups have no \`${site.word}\`.`);
  else if (site.next() === '<' && Number(site.next(2)) > 32 && /^[>,]$/.test(site.next(3))) {
    site.note('hip-no-counterpart', 'A tile holds at most 32 threads.');
  }
}

function portCubNamespace(site: Site): void {
  const isNamespace = site.next() === '::' || site.next(-1) === 'namespace' || site.next(-3) === 'namespace';
  if (!isNamespace || isQualified(site.region, site.at) || !site.out.port.mentions(USES_CUB)) return;
  const member = site.next() === '::' ? site.next(2) : '';
  if (CUB_LANE_FUNCTION.test(member)) return;
  site.rename('hipcub');
  if (member && !isInHipCub(member) && !site.index.names.has(member)) {
    site.note('hip-no-counterpart', `hipCUB has no \`${member}\`.`);
  }
}

function portCubWarpName(site: Site): void {
  const { region, at, word, out } = site;
  const isPrefixed = site.next(-1) === '::' && site.next(-2) === 'cub';
  const isMember = /^(?:\.|->)$/.test(site.next(-1));
  if (!out.port.mentions(USES_CUB) || (!isPrefixed && site.index.names.has(word))) return;
  if (!isPrefixed && !(isMember && /Striped/.test(word)) && !out.port.mentions(OPENS_CUB)) return;
  if (CUB_WHOLE_WAVEFRONT.test(word)) return site.stop('hip-warp-width', `hipCUB's \`${word}\` spans a wavefront.`);
  if (CUB_LANE_FUNCTION.test(word)) {
    const name = word.replace('Mask', 'mask').replace(/(?<=.)[A-Z]/, '_$&');
    site.replace({ from: isPrefixed ? at - 2 : at, to: at + 1 }, `pw::${name.toLowerCase()}`, 'hip-warp');
    return out.need('warp.hpp');
  }
  const close = site.next() === '<' ? region.tokens.closingAngle(at + 1) : NONE;
  if (close === NONE) return;
  const [position, fill] = CUB_WARP_ARGUMENT[word];
  const given = region.tokens.split({ from: at + 2, to: close }).length;
  if (given > position) return;
  // One token may close inner template arguments too.
  const inner = region.tokens.slice(at + 2, close).reduce((depth, one) => depth + angles(one), 0);
  const added = `${given < position ? `, ${fill}` : ''}, 32`;
  out.edits.insert(region.tokens.start(close) + inner, added, 'hip-warp');
}

const angles = (word: string): number => (word === '<' ? 1 : /^>+$/.test(word) ? -word.length : 0);

function portCubMacro(site: Site): void {
  if (!site.out.port.mentions(USES_CUB) || site.index.names.has(site.word)) return;
  const lanes = { CUB_PTX_WARP_THREADS: '32', CUB_PTX_LOG_WARP_THREADS: '5' }[site.word];
  if (lanes) site.rename(lanes, 'hip-warp');
  else if (site.word === 'CUB_WARP_THREADS' && site.next() === '(') {
    site.replace({ from: site.at, to: site.region.tokens.skip(site.at + 1) }, '32', 'hip-warp');
  } else if (site.word === 'CubDebug') site.rename('HipcubDebug');
  else if (isInHipCub(site.word)) site.rename(`HIP${site.word}`);
  else if (site.next(-1) !== '::') site.note('hip-no-counterpart', `hipCUB has no \`${site.word}\`.`);
}

/** `thrust::cuda::par` */
function portCudaNamespace(site: Site): void {
  if (site.next(-1) === '::' && /^(?:thrust|system)$/.test(site.next(-2))) site.rename('hip');
}

export const LIBRARY_RULES: WordRules = [
  [/^cooperative_groups$/, portGroupsNamespace],
  [/^cub$/, portCubNamespace],
  [/^cuda$/, portCudaNamespace],
  [/^(?:CUB_[A-Z_]+|CubDebug\w*)$/, portCubMacro],
  [oneOf(Object.keys(CUB_WARP_ARGUMENT)), portCubWarpName],
  [CUB_LANE_FUNCTION, portCubWarpName],
  [CUB_WHOLE_WAVEFRONT, portCubWarpName],
  [/^(?:tiled_partition|thread_block_tile)$/, checkGroupsName],
  [GROUPS_WITHOUT_COUNTERPART, checkGroupsName],
];
