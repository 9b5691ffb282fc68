// In a C file:  cudaMalloc((void **)&p, n)  ->  pw_malloc_device((void **)&p, n)
import type { CudaName } from '../../catalogue';
import type { Site } from '../file-port';

/** The names that each header for C covers. In c_api.h, those with a suffix would take more arguments. */
const COVERED = Object.entries({
  c_api: new RegExp(
    '^cuda(?:Error(?:_t)?|Success|(?:Get|PeekAt)LastError|GetError(?:String|Name)|GetDevice(?:Count)?|SetDevice|DeviceReset|ThreadExit' +
      '|(?:Device|Thread|Stream|Event)Synchronize|(?:Stream|Event)(?:_t|Create|Destroy)|Event(?:Record|ElapsedTime)' +
      '|Malloc(?:Host|Managed)?|Free(?:Host)?|Memset|Memcpy(?:Async|Kind|Default|(?:Host|Device)To(?:Host|Device))?)$',
  ),
  c_properties: /^cuda(?:DeviceProp|GetDeviceProperties)$/,
  c_vectors: /^(?:dim3|(?:make_)?(?:u?(?:char|short|int|long|longlong)|float|double)[1-4])$/,
});

export const isForC = (topic: string): boolean => COVERED.some(([one]) => one === topic);

/** Translates a name for a C compiler. False if the file is a header that may hide it from C, and it is not covered. */
export function translateForC({ port, region, at }: Site, { name, sycl }: CudaName, isHeader: boolean): boolean {
  const topic = COVERED.find(([, names]) => names.test(name))?.[0];
  if (!topic) {
    if (!isHeader) port.noteOnce('sycl-c-file', region.tokens.start(at), `${name} has no counterpart for C.`);
    return !isHeader;
  }
  port.topics.add(topic);
  const from = /^(enum|struct)$/.test(region.tokens.at(at - 1)) ? at - 1 : at;
  port.replace(region, { from, to: at + 1 }, sycl.replace('::', '_'), 'sycl.rename');
  return true;
}
