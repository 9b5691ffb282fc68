// #define BOTH(n) __vadd##n(a, b)  ->  #define BOTH(n) pw::vadd##n(a, b)
import { CUDA_NAMES } from '../../catalogue';
import type { Site, TokenRule } from '../file-port';
import { enclosingCall } from './calls';

const VECTORS_BY_NAME = 'using namespace pw::vectors;';
const CUDA_PREFIX = /^(cuda|atomic|__[a-z])/;

/** Whether the token is an argument that its macro pastes or quotes, so that its spelling must not change. */
export function isSpeltByMacro({ port, region, at }: Site): boolean {
  if (!/^[(,]$/.test(region.tokens.at(at - 1)) || !/^[),]$/.test(region.tokens.at(at + 1))) return false;
  const call = enclosingCall(region, at);
  if (!call) return false;
  return port.context.index
    .visibleNames(region.tokens.at(call.callee), region.file)
    .some(({ region: { macro, tokens } }) => {
      const parameter = macro?.parameters?.[call.position];
      return (
        !!parameter &&
        tokens.words.some(
          (word, index) => word === parameter && (/^##?$/.test(tokens.at(index - 1)) || tokens.at(index + 1) === '##'),
        )
      );
    });
}

/** The start of CUDA names, which a macro completes. It is renamed if their counterparts all end as they do. */
export function translatePrefix({ port, region, at }: Site): void {
  const prefix = region.tokens.at(at);
  const { names, cudaFiles } = port.context.index;
  if (!CUDA_PREFIX.test(prefix) || !cudaFiles.has(region.file) || names.has(prefix)) return;
  const entries = [...CUDA_NAMES.values()].filter(({ name }) => name.startsWith(prefix) && name !== prefix);
  if (entries.length === 0) return;
  const start = entries[0].sycl.slice(0, prefix.length - entries[0].name.length);
  const startsOwnNames = [...names.keys()].some((name) => name.startsWith(prefix));
  if (startsOwnNames || entries.some(({ name, sycl }) => sycl !== start + name.slice(prefix.length)))
    return port.note('sycl-unknown-api', region, at, `A CUDA name is built here by pasting onto "${prefix}".`);
  for (const { topic } of entries) port.topics.add(topic);
  port.rename(region, at, start, 'sycl.rename');
}

/** `make_##type`, `type##4` and a macro that only joins its arguments can build the names of vectors out of parts that no rule can rename. */
export const translatePaste: TokenRule = ({ port, region, at }) => {
  const { tokens } = region;
  const [left, right] = [tokens.at(at - 1), tokens.at(at + 1)];
  if (!port.context.index.cudaFiles.has(region.file)) return;
  const onlyJoins =
    tokens.length === region.from + 3 && [left, right].every((word) => region.macro?.parameters?.includes(word));
  if (onlyJoins || /^(make_\w*|u?(char|short|int|long)|float|double)$/.test(left) || /^[234]$/.test(right)) {
    port.topics.add('vectors');
    port.usings.add(VECTORS_BY_NAME);
  } else if (!region.macro?.parameters?.includes(left)) translatePrefix({ port, region, at: at - 1 });
};
