// asm("mov.u32 %0, %%laneid;" : "=r"(lane));  ->  lane = pw::lane_id();
import { CUDA_NAMES } from '../../catalogue';
import { Space } from '../../cuda/project-index';
import { type PtxDialect, translatePtx } from '../../cuda/ptx';
import type { Site, TokenRule } from '../file-port';
import { VARIABLE_SHIFTS } from './shift-counts';
import { barrierAt } from './work-item';

function dialectAt(site: Site): PtxDialect {
  const { port, region } = site;
  return {
    call(intrinsic, operands) {
      const entry = CUDA_NAMES.get(intrinsic);
      if (!entry) return barrierAt(site);
      port.topics.add(entry.topic);
      return `${entry.sycl}(${operands.join(', ')})`;
    },
    laneId() {
      port.topics.add('sub_group');
      return 'pw::lane_id()';
    },
    render: (span) => port.render(region, span),
  };
}

export const translateInlinePtx: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const open = /^(__)?volatile(__)?$/.test(tokens.at(at + 1)) ? at + 2 : at + 1;
  if (tokens.at(open) !== '(' || tokens.at(open + 1) === '""' || !port.context.device.contains(region, at)) return;
  const owner = region.functionAt(at);
  // Code for both sides holds the host's own assembly too, whose opcodes have no dotted types.
  if (
    (!owner || port.context.index.spaceOf(region, owner) & Space.host) &&
    !/\w\.\w|trap/.test(tokens.text(tokens.inside(open)))
  )
    return;
  port.afterNames.push(() => {
    const code = translatePtx(tokens, open, dialectAt(site));
    if (code === undefined) return port.stopBuild('sycl-ptx', region, at);
    port.topics.add('errors');
    if (/(?:<<|>>) \D/.test(code)) port.topics.add(VARIABLE_SHIFTS);
    port.replace(region, { from: at, to: tokens.skip(open) }, code, 'sycl.ptx');
  });
};
