// asm("mov.u32 %0, %%laneid;" : "=r"(lane));  ->  lane = pw::lane_id();
import { HIP_SUPPORT } from '../catalogue/hip';
import { type PtxDialect, translatePtx } from '../cuda/ptx';
import type { Site, WordRules } from './port';
import { WARP_FUNCTION } from './warps';

/** Intrinsics that neither HIP nor every release of CUDA has. */
const PLAIN_MATHS = /^__(exp2f|tanhf)$/;

function dialectAt({ out, region: { tokens } }: Site): PtxDialect {
  return {
    call(intrinsic, operands) {
      const isWarps = WARP_FUNCTION.test(intrinsic);
      const header = isWarps ? 'warp.hpp' : HIP_SUPPORT.find(([pattern]) => pattern.test(intrinsic))?.[1];
      if (header) out.need(header);
      return `${isWarps ? intrinsic.replace('__', 'pw::') : intrinsic.replace(PLAIN_MATHS, '$1')}(${operands.join(', ')})`;
    },
    laneId() {
      out.need('warp.hpp');
      return 'pw::lane_id()';
    },
    render: ({ from, to }) => out.ported(tokens.start(from), tokens.end(to - 1)),
  };
}

function portAsm(site: Site): void {
  const { out, region, at } = site;
  const { tokens } = region;
  const open = /^(?:__)?volatile(?:__)?$/.test(site.next()) ? at + 2 : at + 1;
  if (!out.isCuda || tokens.at(open) !== '(' || tokens.at(open + 1) === '""') return;
  // The host's own assembly has no dotted types.
  if (!site.isOnDevice && !/[a-z]\.[a-z]|trap/.test(tokens.text({ from: open + 1, to: endOfTemplate(site, open) })))
    return;
  out.afterNames.push(() => {
    const code = translatePtx(tokens, open, dialectAt(site));
    if (code === undefined) return site.note('hip-ptx');
    out.need('stdint.h');
    site.replace({ from: at, to: tokens.skip(open) }, code, 'hip-ptx');
  });
}

function endOfTemplate({ region: { tokens } }: Site, open: number): number {
  let end = open + 1;
  while (tokens.isString(end)) end++;
  return end;
}

export const PTX_RULES: WordRules = [[/^(?:asm|__asm(?:__)?)$/, portAsm]];
