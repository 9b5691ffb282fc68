// In a C file:  cudaMalloc((void **)&p, n)  ->  pw_malloc_device((void **)&p, n)
import type { CudaName } from '../../catalogue';
import type { Site } from '../file-port';

/** The names that c_api.h covers. Those with a suffix take more arguments than their counterparts there. */
const COVERED = new RegExp(
  '^cuda(?:Error(?:_t)?|Success|(?:Get|PeekAt)LastError|GetError(?:String|Name)|GetDevice(?:Count)?|SetDevice|DeviceReset|ThreadExit' +
    '|(?:Device|Thread|Stream|Event)Synchronize|(?:Stream|Event)(?:_t|Create|Destroy)|Event(?:Record|ElapsedTime)' +
    '|Malloc(?:Host|Managed)?|Free(?:Host)?|Memset|Memcpy(?:Async|Kind|Default|(?:Host|Device)To(?:Host|Device))?)$',
);

/** Translates a name for a C compiler. False if the file is a header that may hide it from C, and it is not covered. */
export function translateForC({ port, region, at }: Site, { name, sycl }: CudaName, isHeader: boolean): boolean {
  if (!COVERED.test(name)) {
    if (!isHeader) port.noteOnce('sycl-c-file', region.tokens.start(at), `${name} has no counterpart for C.`);
    return !isHeader;
  }
  port.topics.add('c_api');
  const from = region.tokens.at(at - 1) === 'enum' ? at - 1 : at;
  port.replace(region, { from, to: at + 1 }, sycl.replace('::', '_'), 'sycl.rename');
  return true;
}
