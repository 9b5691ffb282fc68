import type { Comparison } from '../build/settings-schema';
import { counted } from '../counted';
import type { JobContext } from '../jobs/context';
import { type Finished, OUTPUT_LIMIT } from '../jobs/execute';
import { exitProblem } from '../jobs/process';
import { compareTexts, holdsNan } from './compare';
import { readLines, splitLines } from './lines';
import type { Observation } from './observe';
import type { Standard } from './reference';
import { ownComplaint } from './self-check';
import type { Difference, VerifyResult } from './types';
import { asLabel, MAY_BE_TIMING, RESULT_WORD, SUCCESS } from './vocabulary';
import { compareWritten } from './written-files';

export type Judgement = Pick<VerifyResult, 'verdict' | 'reason'> &
  Partial<Pick<VerifyResult, 'difference' | 'setAside' | 'compared' | 'tolerance'>>;

const GIVE_REFERENCE =
  'Give saved output with --expect, a test command with --test, or a host for the original with --original-host.';

/** Wording cannot tell every timing from a result, so a value that has no name of a result gets the way out. */
function timingHint({ expected, actual }: Difference): string {
  const [label] = /^[^\d]*(?=\d+\.\d)/.exec(actual.text?.trim() ?? '') ?? [''];
  const words = /\p{L}[\p{L}\w ]*/u.exec(label)?.[0].trim();
  if (!words || !expected.text?.includes(label) || RESULT_WORD.test(asLabel(label))) return '';
  return /\d ?s\b/.test(actual.text!) || MAY_BE_TIMING.test(asLabel(label))
    ? ` If that line is a timing, set it aside with --ignore '${words}'.`
    : '';
}

function withoutReference(port: Observation, standard: Standard & { kind: 'none' }, comparison: Comparison): Judgement {
  const complaint = ownComplaint([port.stdout, port.stderr], comparison);
  if (standard.failed) return { verdict: 'unchecked', reason: `${standard.why} Correct that first.` };
  if (complaint) return { verdict: 'failed', reason: `The port exited with 0, but ${complaint}.` };
  for (const line of readLines(splitLines(port.stdout), comparison, port.circumstances)) {
    if (holdsNan(line)) return { verdict: 'failed', reason: `The port printed a NaN on line ${line.number}.` };
  }
  if (comparison.pass)
    return { verdict: 'matches', reason: `The program's own check passed: its output matches /${comparison.pass}/.` };
  const said = SUCCESS.exec(port.stdout.toString())?.[0];
  const ownCheck = said ? ` The program itself says "${said}"; to take its word, add --pass ${said}.` : '';
  return {
    verdict: 'unchecked',
    reason: `The port ran, but there is nothing to compare it with. ${standard.why} ${GIVE_REFERENCE}${ownCheck}`,
  };
}

export async function judgeRun(
  port: Observation,
  standard: Exclude<Standard, { kind: 'test' }>,
  comparison: Comparison,
  context: JobContext,
): Promise<Judgement> {
  const problem = exitProblem(port);
  if (problem)
    return {
      verdict: 'failed',
      reason: `The port ${problem}.${port.timedOut ? ' If it needs longer, raise --time-limit.' : ''}`,
    };
  if (standard.kind === 'none') return withoutReference(port, standard, comparison);
  const { observed, name } = standard;
  if (port.truncated || observed?.truncated) {
    const verdict = port.truncated && observed?.truncated ? 'unchecked' : 'differs';
    return {
      verdict,
      reason: `${port.truncated ? 'The port' : 'The reference'} printed more than the ${OUTPUT_LIMIT / 2 ** 20} MiB that are compared. Have it write a file.`,
    };
  }

  const options = { ...comparison, resultsOnly: standard.isOtherProgram };
  const expected = { ...(observed ?? port).circumstances, bytes: standard.stdout };
  const actual = { ...port.circumstances, bytes: port.stdout };
  const printed = compareTexts('standard output', expected, actual, options);
  const files = observed && !printed.difference ? await compareWritten(observed, port, options, context) : [];
  const parts = [printed, ...files];
  const difference = parts.find((part) => part.difference)?.difference;
  const withResults = files.filter(({ lines }) => lines > 0).map(({ file }) => file);
  const details = {
    difference,
    tolerance: printed.tolerance,
    setAside: parts.flatMap(({ setAside }) => setAside),
    compared: {
      lines: printed.lines,
      numbers: parts.reduce((sum, { numbers }) => sum + numbers, 0),
      files: withResults,
    },
  };

  if (difference) {
    const line = difference.actual.line ?? difference.expected.line;
    const reordered =
      printed.difference &&
      !comparison.anyOrder &&
      !compareTexts('', expected, actual, { ...options, anyOrder: true }).difference;
    const hint = reordered
      ? ' The same lines come in another order; if that is no fault, set compare.anyOrder.'
      : timingHint(difference);
    return {
      ...details,
      verdict: 'differs',
      reason: `In ${difference.where}${line ? `, line ${line}` : ''}: ${difference.message}.${hint}`,
    };
  }
  const complaint = ownComplaint([port.stdout, port.stderr], comparison);
  if (complaint) return { ...details, verdict: 'differs', reason: `The port ${complaint}.` };
  const unseen =
    observed || port.written.size === 0
      ? ''
      : ` Not compared, since ${name} does not hold them: ${[...port.written.keys()].slice(0, 5).join(', ')}.`;
  if (printed.lines === 0 && withResults.length === 0 && !comparison.pass) {
    const left =
      details.setAside.length > 0
        ? 'Only banners, settings and timings were left to compare'
        : 'Neither side printed or wrote a result';
    return {
      ...details,
      verdict: 'unchecked',
      reason: `${left}.${unseen} Have the program print a result, or name one with compare.keep.`,
    };
  }
  const what = [
    printed.lines > 0 && counted(printed.lines, 'result line'),
    withResults.length > 0 && counted(withResults.length, 'written file'),
  ];
  return {
    ...details,
    verdict: 'matches',
    reason: `Equal to ${name}: ${what.filter(Boolean).join(' and ') || 'the pass pattern'}.${unseen}`,
  };
}

/** The project's own tests are its reference. A command that tests nothing proves nothing. */
export function judgeTests(result: Finished, command: string, comparison: Comparison): Judgement {
  const problem = exitProblem(result) ?? ownComplaint([result.stdout, result.stderr], comparison);
  if (problem) return { verdict: 'failed', reason: `\`${command}\` ${problem}.` };
  const said = `${result.stdout}${result.stderr}`;
  const ranNone =
    /No tests were found|No test configuration file|no tests ran|out of 0\b|^g?make: (?:Nothing to be done|.* is up to date)/im;
  if (!comparison.pass && (!said.trim() || ranNone.test(said))) {
    return { verdict: 'unchecked', reason: `\`${command}\` exited with 0, but shows no sign of having run a test.` };
  }
  return { verdict: 'matches', reason: `The project's own tests passed: \`${command}\`.` };
}
