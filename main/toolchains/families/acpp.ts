import { putFirst } from '../../devices/select';
import { vendorOf } from '../../devices/sycl-ls';
import type { Family, ReachedDevice } from '../family';
import { noBackEnd } from './dpcpp';

const BACK_ENDS: Record<string, string> = {
  OpenMP: 'omp',
  CUDA: 'cuda',
  HIP: 'hip',
  'Level Zero': 'ze',
  OpenCL: 'ocl',
};

/** `acpp-info -l`: "Loaded backend 0: CUDA", then a "Found device: NAME" for each. */
export function parseAcppInfo(text: string): ReachedDevice[] {
  const devices = new Map<string, ReachedDevice>();
  for (const section of text.split(/^Loaded backend \d+: /m).slice(1)) {
    const selector = BACK_ENDS[section.split('\n')[0].trim()];
    const names = [...section.matchAll(/Found device: (.+)/g)].map((match) => match[1].trim());
    const gpus = selector === 'ocl' ? names.filter((name) => /Graphics|GPU|Arc/.test(name)) : names;
    gpus.forEach((name, index) => {
      const vendor = vendorOf(selector, name);
      const id = selector === 'omp' ? 'cpu' : `${vendor}:${index}`;
      if (selector && !devices.has(id))
        devices.set(id, { id, kind: id === 'cpu' ? 'cpu' : 'gpu', vendor, name, selector });
    });
  }
  return [...devices.values()];
}

export const acpp: Family = {
  id: 'acpp',
  models: ['sycl'],
  compilers: ['acpp'],
  places: { prefixes: ['/opt/[Aa]daptive[Cc]pp*'] },
  versionFlag: '--acpp-version',
  version: (text) => /AdaptiveCpp version: (\d[\d.]*)/.exec(text)?.[1],
  reach: async (run) => parseAcppInfo(await run(['acpp-info', '-l'])),
  deviceProblem: noBackEnd,
  // With no flag, acpp builds for its default target: `generic`, which serves every device, where it has that.
  recipe: ({ compiler }) => ({
    compilers: { CXX: compiler },
    flags: [],
    variables: { SYCL_CXX: compiler, SYCL_FLAGS: '', SYCL_TARGET_FLAGS: '' },
  }),
  runEnvironment: ({ reached }, device) => ({
    ...putFirst(device),
    ACPP_VISIBILITY_MASK: reached.find(({ id }) => id === device.id)!.selector,
  }),
};
