const FAILS = /\b(FAIL(ED|URE)?|[Ff]ailed|Fail|MISMATCH|[Mm]ismatch|[Ii]ncorrect|INCORRECT)\b/;
const PASSES = /\b(PASS(ED)?|[Pp]assed|Pass|SUCCESS|[Ss]uccess(ful)?|[Cc]orrect|CORRECT)\b/;

/** What a program's output says of its own result: 'pass', 'fail', or undefined if it says neither. */
export function selfCheck(output) {
  if (FAILS.test(output)) return 'fail';
  return PASSES.test(output) ? 'pass' : undefined;
}
