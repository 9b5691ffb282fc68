// Lines such as `#pragma unroll`, which compilers refuse between an OpenMP directive and its loops, or ahead of one.
import type { Step } from '../loops/model';
import { lineStart } from '../syntax/lines';
import type { FilePort } from './site';

const C_HINT =
  /^[ \t]*#[ \t]*pragma[ \t]+(?:(?:GCC[ \t]+)?(?:(?:no)?(?:unroll\w*|vector)|ivdep)|clang[ \t]+loop|loop_count|simd)\b[^\\]*$/;
const FORTRAN_HINT = /^(?:[ \t]*!|[c*])dir\$[^&]*$/i;
const C_ASIDE = /^[ \t]*(?:#|\/\/|\/\*|\s*$)/;
const FORTRAN_ASIDE = /^(?:[ \t]*(?:[#!]|\s*$)|[c*]\$)/i;

export function dropHintsAbove({ start }: Step, { text, isFortran, writer }: FilePort): void {
  const [hint, aside] = isFortran ? [FORTRAN_HINT, FORTRAN_ASIDE] : [C_HINT, C_ASIDE];
  for (let end = start; end > 0;) {
    const from = lineStart(text, end - 1);
    const line = text.slice(from, end);
    if (hint.test(line)) writer.edits.replace(from, end, '', 'hint');
    else if (from >= end || !aside.test(line)) return;
    end = from;
  }
}
