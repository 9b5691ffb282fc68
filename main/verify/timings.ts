import { isNumber, type Token } from './tokens';
import {
  AFTER,
  asLabel,
  MODEL_RATE,
  MODEL_STEP,
  OF_THE_CLOCK,
  OF_THE_MODEL,
  RESULT_WORD,
  TIMING_WORD,
  UNIT_IN_LABEL,
} from './vocabulary';

const LABEL_REACH = 120;
const UNIT_REACH = 40;

/** A number in its line. The texts are in lower case. */
interface Place {
  kind: Token['kind'];
  /** From the last value or separator. */
  label: string;
  after: string;
  isFirst: boolean;
  followsTiming: boolean;
  /** The line counts the steps of a simulation. */
  hasSteps: boolean;
}

/** What follows the last word or unit of timing in a label; undefined if it has none. */
export function afterTimingWord(label: string): string | undefined {
  const ends = [TIMING_WORD, UNIT_IN_LABEL].flatMap((sign) =>
    [...label.matchAll(sign)].map((match) => match.index + match[0].length),
  );
  return ends.length > 0 ? label.slice(ends.reduce((a, b) => Math.max(a, b))) : undefined;
}

const hasUnit = (label: string): boolean => label.search(UNIT_IN_LABEL) >= 0;
const isModelTime = (label: string): boolean => OF_THE_MODEL.test(label) && !OF_THE_CLOCK.test(label);

export function namesTiming(label: string): boolean {
  const rest = afterTimingWord(label);
  return rest !== undefined && !RESULT_WORD.test(rest) && !isModelTime(label) && !MODEL_RATE.test(label);
}

function isTiming({ kind, label, after, isFirst, followsTiming, hasSteps }: Place): boolean {
  if (AFTER.rate.test(after)) return !MODEL_RATE.test(label);
  if (AFTER.time.test(after)) return !isModelTime(label) || /^[^/,]*\/ ?iter/.test(after);
  // "step 7, time = 0.35, dt = 0.05"
  if (hasSteps && /^\W*time\W*$/.test(label)) return false;
  if (AFTER.seconds.test(after))
    return !isModelTime(label) && (followsTiming || OF_THE_CLOCK.test(label) || namesTiming(label));
  // A share or a spread of the time just given: "3 ms (40%)", "3 +/- 0.1", "3 s, 0.1 per call".
  if (followsTiming && (/(?:\+\/?-|±) *$/.test(label) || (/^ ?[%x]|^ per /.test(after) && !/[a-z]{3}/.test(label))))
    return true;
  // "0.25 # runtime [s]"
  const trailing = /^\W+([a-z][^\d,;:=]*)$/.exec(after)?.[1];
  if (isFirst && kind === 'float' && trailing?.search(TIMING_WORD) === 0) return hasUnit(trailing);
  if (!namesTiming(label)) return false;
  if (kind === 'float') return true;
  // A whole number is more often a count, as in "time of 100 runs", or a result.
  // So is one in brackets of its own: "time (block size = 256): 3 ms".
  if (/\([^()]*$/.test(afterTimingWord(label)!)) return false;
  const isValue = /[:=] *$/.test(label) || !/[a-z]/.test(afterTimingWord(label)!);
  return isValue && (OF_THE_CLOCK.test(label) || hasUnit(label));
}

/** "Timings: setup 0.1, solve 2.5" lists times under one heading, for as long as they are written alike. */
function opensList(label: string): boolean {
  const [, heading] = /^([^:]*): *[a-z][a-z ]*[:= ] *$/.exec(label) ?? [];
  return heading !== undefined && namesTiming(heading);
}

/** Marks the numbers of a line that are times or rates. The other numbers on it remain results. */
export function markTimings(line: string, tokens: Token[]): void {
  const hasSteps = MODEL_STEP.test(line);
  let labelStart = 0;
  let followsTiming = false;
  let listForm: string | undefined;
  tokens.forEach((token, index) => {
    const { kind, text, at } = token;
    const end = at + text.length;
    if (/^[,;|]$/.test(text)) labelStart = end;
    // A time of zero makes a rate infinite.
    if (!isNumber(token) && text !== 'inf') return;
    const label = asLabel(line.slice(Math.max(labelStart, at - LABEL_REACH), at));
    const after = line.slice(end, end + UNIT_REACH).toLowerCase();
    const unit = Object.values(AFTER)
      .map((sign) => sign.exec(after)?.[0])
      .find(Boolean);
    const form = `${kind} ${/[:=]? *$/.exec(label)![0].trim()} ${unit}`;
    const isListed = form === listForm && !RESULT_WORD.test(label);
    const timing = isListed || isTiming({ kind, label, after, isFirst: index === 0, followsTiming, hasSteps });
    listForm = isListed || (timing && opensList(label)) ? form : undefined;
    if (timing || kind === 'float' || (/[:=] *$/.test(label) && !/^ *[)\]]/.test(after))) labelStart = end;
    followsTiming = timing;
    if (!timing) return;
    token.kind = 'timing';
    // Its unit is no label for the next number, and may change with the size of the value.
    if (unit && after[unit.length] !== '=') labelStart = end + unit.length;
    for (let next = index + 1; next < tokens.length && tokens[next].at < labelStart; next++)
      tokens[next].kind = 'timing';
  });
}
