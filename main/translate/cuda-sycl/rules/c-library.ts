// The C library in device code: maths, printf and clock.
// float x; sqrtf(x)  ->  sycl::sqrt(x)
// SYCL's built-ins convert no argument, so a call whose types are not evident keeps the C library's function.
import { ownerOf } from '../../cuda/ownership';
import { Space } from '../../cuda/project-index';
import type { Site, TokenRule } from '../file-port';
import { evidentRank, FLOAT } from './evident-types';

const FUNCTIONS = new Set(
  (
    'sqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh ' +
    'erf erfc fabs floor ceil trunc round rint fmin fmax fmod fma hypot copysign pow'
  ).split(' '),
);

function isDeviceCall({ port, region, at }: Site): boolean {
  const { index, device } = port.context;
  return region.tokens.at(at + 1) === '(' && device.contains(region, at) && ownerOf(index, region, at) === 'cuda';
}

const translateMaths: TokenRule = (site) => {
  const { port, region, at } = site;
  if (!isDeviceCall(site) || region.tokens.at(at - 1) === '::') return;
  const word = region.tokens.at(at);
  const name = FUNCTIONS.has(word) ? word : word.slice(0, -1);
  const owner = region.functionAt(at);
  // On the host, SYCL's built-ins are calls into its runtime, which are slower than the C library's.
  const isDeviceOnly = owner && !(port.context.index.spaceOf(region, owner) & Space.host);
  const ranks = isDeviceOnly ? region.tokens.arguments(at + 1).map((argument) => evidentRank(region, argument)) : [];
  const wanted = word === name ? Math.max(FLOAT, ...ranks) : FLOAT;
  // Unlike the others, sycl::pow has no fast form for ports that ask for fast maths.
  if (name !== 'pow' && ranks.length > 0 && ranks.every((rank) => rank === wanted)) {
    port.topics.add('errors');
    port.rename(region, at, `sycl::${name}`, 'sycl.maths');
  } else if (name === 'pow') {
    port.topics.add('math');
    port.rename(region, at, `pw::${word}`, 'sycl.rename');
  }
};

const translatePrintf: TokenRule = (site) => {
  const { port, region, at } = site;
  const isQualifiedByStd = region.tokens.at(at - 1) === '::' && region.tokens.at(at - 2) === 'std';
  if (isQualifiedByStd ? !port.context.device.contains(region, at) : !isDeviceCall(site)) return;
  port.topics.add('work_item');
  port.replace(
    region,
    { from: at - (isQualifiedByStd ? 2 : Number(region.tokens.at(at - 1) === '::')), to: at + 1 },
    'pw::printf',
    'sycl.rename',
  );
};

const translateClock: TokenRule = (site) => {
  const owner = site.region.functionAt(site.at);
  const runsOnHost = !owner || site.port.context.index.spaceOf(site.region, owner) & Space.host;
  if (!isDeviceCall(site) || runsOnHost) return;
  site.port.topics.add('device_clock');
  site.port.rename(site.region, site.at, 'pw::device_clock', 'sycl.rename');
  site.port.noteOnce('sycl-device-clock', site.region.tokens.start(site.at));
};

export const C_LIBRARY_RULES: Record<string, TokenRule> = {
  ...Object.fromEntries([...FUNCTIONS].flatMap((name) => [name, `${name}f`]).map((name) => [name, translateMaths])),
  printf: translatePrintf,
  clock: translateClock,
  clock64: translateClock,
};
