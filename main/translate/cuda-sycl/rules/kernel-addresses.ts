// &kernel  or  (void *)kernel  ->  pw::kernel_address<kernel>()
import { afterTemplateArguments } from '../../cuda/operands';
import { NONE } from '../../syntax/tokens';
import type { TokenRule } from '../file-port';
import { enclosingCall, nameStart } from './calls';
import { kernelsNamed, macrosGiven } from './kernel-names';
import { openingAt } from './launches';

export const translateKernelAddress: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const to = afterTemplateArguments(tokens, at);
  const name = nameStart(region, at);
  const from = tokens.at(name - 1) === '&' ? name - 1 : name;
  const isValue =
    /^([=,({)?:]|return)$/.test(tokens.at(from - 1)) && /^[;,)}:]$/.test(tokens.at(to)) && from > region.from;
  if (!isValue || openingAt(region, to + 1) || region.localsAt(at).resolve(at) || kernelsNamed(site, at).length === 0)
    return;
  const owner = region.functionAt(at);
  if ((owner && (owner.body === NONE || at < owner.body)) || port.context.device.contains(region, at)) return;
  const call = enclosingCall(region, at);
  const callee = call ? tokens.at(call.callee) : '';
  const isForMacro = macrosGiven(port.context.index, region, at).length > 0;
  if (isForMacro || /^(decltype|cudaFunc\w+|cudaOccupancy\w+)$/.test(callee)) return;
  port.topics.add('kernel_pointers');
  if (from < name) port.rename(region, from, 'pw::kernel_address<', 'sycl.kernel-address');
  else port.insertBefore(region, from, 'pw::kernel_address<', 'sycl.kernel-address');
  port.insertAfter(region, to - 1, '>()', 'sycl.kernel-address');
};
