// int i = threadIdx.x;  ->  const auto item = pw::this_item();
// __syncthreads();          int i = item.get_local_id(2);
//                           sycl::group_barrier(item.get_group());
import { ownerOf } from '../../cuda/ownership';
import type { Region } from '../../cuda/source-file';
import { indentAt } from '../../syntax/lines';
import type { FunctionOutline } from '../../syntax/outline';
import type { Site, TokenRule } from '../file-port';

const DIMENSIONS: Readonly<Record<string, number>> = { x: 2, y: 1, z: 0 };
const INDICES = {
  threadIdx: { one: 'get_local_id', all: 'local_ids' },
  blockIdx: { one: 'get_group', all: 'group_ids' },
  blockDim: { one: 'get_local_range', all: 'local_ranges' },
  gridDim: { one: 'get_group_range', all: 'group_ranges' },
};
const ITEM_NAMES = ['item', 'work_item', 'this_work_item'];
const ITEM_CALL = 'pw::this_item()';

/** Whether a declaration after the body's `{` is compiled whenever the body is: `#if` can give it two heads. */
function hasOneOpening({ tokens }: Region, owner: FunctionOutline): boolean {
  for (let at = owner.body + 1; at < owner.to; at++) if (tokens.partner(at) === owner.to - 1) return false;
  return true;
}

function declareItem({ port, region }: Site, owner: FunctionOutline): string {
  const { tokens } = region;
  const words = new Set(tokens.slice(owner.from, owner.to));
  const { index, device } = port.context;
  // A macro in the body could declare the name, too.
  const isFree = (name: string): boolean =>
    !words.has(name) && !index.names.has(name) && !device.bodiesMentioning(name).some((body) => !body.owner);
  const name = ITEM_NAMES.find(isFree);
  if (!name || !hasOneOpening(region, owner)) return ITEM_CALL;
  const [afterBrace, first] = [tokens.end(owner.body), tokens.start(owner.body + 1)];
  const gap = tokens.source.slice(afterBrace, first);
  const rest = /^[ \t]*(\/\/[^\r\n]*)?(?=\r?\n)/.exec(gap);
  const declaration = `const auto ${name} = ${ITEM_CALL};`;
  if (rest && !region.macro)
    port.edits.insert(
      afterBrace + rest[0].length,
      port.lineEnd + indentAt(tokens.source, first) + declaration,
      'sycl.index',
    );
  else port.edits.insert(afterBrace, ` ${declaration}`, 'sycl.index');
  return name;
}

/** An expression for the calling work-item. Lambdas and macros ask for it afresh, as they may not see a variable. */
function itemAt(site: Site): string {
  const { port, region, at } = site;
  port.topics.add('work_item');
  // In the standard dialect the call becomes a parameter.
  if (port.context.project.sycl?.dialect === 'standard') return ITEM_CALL;
  const owner = region.functionAt(at);
  if (!owner || at < owner.body || owner.body < 0 || region.localsOf(owner).isInLambda(at)) return ITEM_CALL;
  let name = port.itemNames.get(owner);
  if (!name) port.itemNames.set(owner, (name = declareItem(site, owner)));
  return name;
}

/** Built-in variables exist only in device code, so elsewhere the name is the program's. */
function isBuiltIn({ port, region, at }: Site): boolean {
  const { index, device } = port.context;
  if (ownerOf(index, region, at) !== 'cuda') return false;
  const isPlainFunction = region.functionAt(at) && !device.contains(region, at);
  return !isPlainFunction || (index.cudaFiles.has(region.file) && region.functionAt(at)?.scope.length === 0);
}

const translateIndex: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const isPasted = tokens.at(at - 1) === '##' || tokens.at(at + 1) === '##';
  if (
    isPasted ||
    !isBuiltIn(site) ||
    (region.macro && !port.context.device.contains(region, at) && tokens.at(at + 1) !== '.')
  )
    return;
  const { one, all } = INDICES[tokens.at(at) as keyof typeof INDICES];
  const axis =
    tokens.at(at + 1) === '.' && !region.macro?.parameters?.includes(tokens.at(at + 2)) ? tokens.at(at + 2) : '';
  if (axis !== 'x' && one.startsWith('get_local')) port.topics.add('rows');
  if (Object.hasOwn(DIMENSIONS, axis))
    port.replace(region, { from: at, to: at + 3 }, `${itemAt(site)}.${one}(${DIMENSIONS[axis]})`, 'sycl.index');
  else port.rename(region, at, `${itemAt(site)}.${all}()`, 'sycl.index');
};

const translateWarpSize: TokenRule = (site) => {
  if (!isBuiltIn(site)) return;
  site.port.topics.add('work_item');
  site.port.rename(site.region, site.at, 'pw::sub_group_size', 'sycl.rename');
};

export function barrierAt(site: Site): string {
  return `sycl::group_barrier(${itemAt(site)}.get_group())`;
}

const translateBarrier: TokenRule = (site) => {
  const { port, region, at } = site;
  if (ownerOf(port.context.index, region, at) === 'user') return;
  const from = region.tokens.at(at - 1) === '::' ? at - 1 : at;
  if (region.tokens.at(at + 1) === '(')
    port.replace(region, { from, to: region.tokens.skip(at + 1) }, barrierAt(site), 'sycl.barrier');
  else port.rename(region, at, `[] { sycl::group_barrier(${ITEM_CALL}.get_group()); }`, 'sycl.barrier');
  port.topics.add('work_item');
};

export const WORK_ITEM_RULES: Record<string, TokenRule> = {
  ...Object.fromEntries(Object.keys(INDICES).map((name) => [name, translateIndex])),
  warpSize: translateWarpSize,
  __syncthreads: translateBarrier,
};
