// A CUDA name that the catalogue lacks stays as it was, with a blocker. It does not compile, so no line need stop the build.
import { DRIVER_NAME, RUNTIME_NAME, VENDOR_LIBRARIES } from '../../catalogue';
import { ownerOf } from '../../cuda/ownership';
import type { TokenRule } from '../file-port';
import { isSpeltByMacro, translatePrefix } from './pasted-names';

const UNTRANSLATED_INTRINSIC =
  /^(__(nv_|cvta_|is(Global|Shared|Local|Constant)|cluster|f?maf?_r[zud]|h[a-z]{2,5}2?(_[a-z]+)?$)|tex(Cubemap|[123]D(Lod|Grad|gather)))/;
const RUNTIME_TYPE_OR_CONSTANT =
  /_t$|^cuda(Error|DevAttr|Mem(Pool|Alloc|Access|Range)|Launch|Graph|Ipc|Access|Stream|Array|Limit|Func|External)[A-Z]/;

/** Whether a name that the catalogue lacks may still be CUDA's. Cheap, since every word is asked. */
export function mayBeCuda(word: string): boolean {
  const first = word[0];
  return (
    word.length > 4 &&
    (first === '_'
      ? word[1] === '_'
      : first === 'c'
        ? word[1] === 'u'
        : first === 'C'
          ? word[1] === 'U'
          : word.startsWith('tex'))
  );
}

export const noteUnknownName: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const name = tokens.at(at);
  const isCalled = tokens.at(at + 1) === '(';
  const isDriver = DRIVER_NAME.test(name) && (isCalled || !name.startsWith('cu'));
  const isRuntime = RUNTIME_NAME.test(name) && (isCalled || RUNTIME_TYPE_OR_CONSTANT.test(name));
  const isIntrinsic = isCalled && UNTRANSLATED_INTRINSIC.test(name) && port.context.index.cudaFiles.has(region.file);
  if (!isDriver && !isRuntime && !isIntrinsic) return isSpeltByMacro(site) ? translatePrefix(site) : undefined;
  if (
    port.context.index.names.has(name) ||
    ownerOf(port.context.index, region, at) !== 'cuda' ||
    VENDOR_LIBRARIES.some(({ names }) => names.test(name))
  )
    return;
  if (tokens.at(at + 1) === '##' || tokens.at(at - 1) === '##') return;
  // Programs compare the runtime's results with the driver's zero too.
  if (name === 'CUDA_SUCCESS' && !port.context.cFiles.has(region.file)) {
    port.topics.add('errors');
    port.rename(region, at, 'pw::success', 'sycl.rename');
  } else if (isDriver) port.noteOnce('sycl-driver-api', tokens.start(at));
  else if (name.startsWith('cudaLaunchCooperative'))
    port.note(
      'sycl-grid-barrier',
      region,
      at,
      'A cooperative launch exists for barriers across work-groups, which SYCL lacks.',
    );
  else port.noteOnce('sycl-unknown-api', tokens.start(at), `${name} has no built-in counterpart.`);
};
