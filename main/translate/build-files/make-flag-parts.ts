// Flags that a Makefile puts together, and that no single word spells:
//   ARCH = -arch=    $(ARCH)sm_70       ->  (nothing)
//   LIBS = cudart m  $(LIBS:%=-l%)      ->  $(filter-out -lcudart,$(LIBS:%=-l%))
import type { FileChanges } from './changes';
import { type FlagChange, flagChanges, takesValue } from './flags';
import { parseCall } from './make-syntax';
import { type MakeVariables, UNKNOWN } from './make-variables';
import type { BuildTarget } from './types';
import type { Word } from './words';

const RULE = 'build-flag';
const LEADING_VARIABLE = /^\$[({]([\w.-]+)[)}]/;
const SUBSTITUTION = /^\$[({][\w.-]+:[^=]*=(.*)[)}]$/s;
/** Which argument of a function spells the flag. */
const FLAG_ARGUMENTS = new Map([
  ['addprefix', 0],
  ['patsubst', 1],
]);
/** A folder of the toolkit does no harm, and its variable may be set to another. */
const FOLDER = /^-[IL]/;

export class FlagParts {
  constructor(
    private readonly variables: MakeVariables,
    private readonly target: BuildTarget,
  ) {}

  /** Ports the flags among some words that are built from parts, and returns the words that it left. */
  port(file: FileChanges, words: readonly Word[]): Word[] {
    if (!words.some(({ text }) => text.includes('$'))) return [...words];
    const spelt = new Set(flagChanges(words, this.target).flatMap((change) => change.words));
    const left: Word[] = [];
    for (let at = 0; at < words.length;) {
      const word = words[at];
      const ported = spelt.has(word) ? 0 : this.portOpened(file, word, words[at + 1]) || this.portFilled(file, word);
      if (ported === 0) left.push(word);
      at += ported || 1;
    }
    return left;
  }

  private changeOf(...texts: string[]): FlagChange | undefined {
    const words = texts.map((text) => ({ text, start: 0, end: 0 }));
    return flagChanges(words, this.target).find((change) => !change.unsupported);
  }

  /** A variable holds the start of the flag. Returns how many words were ported. */
  private portOpened(file: FileChanges, word: Word, next: Word | undefined): number {
    const [reference, name] = LEADING_VARIABLE.exec(word.text) ?? [];
    if (!reference) return 0;
    const rest = word.text.slice(reference.length);
    const follower = rest || next?.text;
    if (!follower || (rest && this.variables.expandWord(rest).some((one) => one.startsWith('-')))) return 0;
    const assignments = this.variables.assignmentsOf(name);
    const lastAdded = assignments.findLastIndex(({ operator }) => operator.text === '+=');
    const opening = assignments
      .slice(Math.max(0, lastAdded))
      .map(({ value }) => this.openFlagOf(value))
      .find((flag) => flag && (rest || takesValue(flag, this.target)));
    if (!opening) return 0;
    const needsNext = next && takesValue(opening + rest, this.target);
    const change = needsNext ? this.changeOf(opening + rest, next.text) : this.changeOf(opening + rest);
    const isAlone = assignments.length === 1 && assignments[0].value.length === 1;
    // A variable that holds more stays, so its own line must lose the start of the flag.
    if (!change || (!isAlone && this.changeOf(opening)?.replacement !== '')) return 0;
    const replacement = isAlone ? change.replacement : `${reference} ${change.replacement}`.trimEnd();
    file.replace({ start: word.start, end: (needsNext ? next : word).end }, replacement, RULE);
    return needsNext ? 2 : 1;
  }

  /** The last word of a value, if it is a flag and not the value of another. */
  private openFlagOf(value: readonly Word[]): string | undefined {
    const [last, before] = [value.at(-1)?.text, value.at(-2)?.text];
    return last?.startsWith('-') && !(before && takesValue(before, this.target)) ? last : undefined;
  }

  /** The word holds the start of the flag, and variables the rest. Returns how many words were ported. */
  private portFilled(file: FileChanges, word: Word): number {
    const pattern = word.text.includes('$') ? patternOf(word.text) : '';
    if (!pattern.startsWith('-') || FOLDER.test(pattern)) return 0;
    const isDropped = pattern !== word.text && this.changeOf(...pattern.trim().split(/\s+/))?.replacement === '';
    const text = isDropped ? '' : this.withValuesMapped(word.text);
    if (text === word.text) return 0;
    file.replace(word, text, RULE);
    return 1;
  }

  /** Has Make change the flags that need it, so that the variables can still be set. */
  private withValuesMapped(word: string): string {
    const flags = [...new Set(this.variables.expandWord(word))];
    const changes = flags.flatMap((flag) => {
      const change = flag.includes(UNKNOWN) ? undefined : this.changeOf(flag);
      return change ? [{ flag, to: change.replacement }] : [];
    });
    if (changes.length > 0 && changes.length === flags.length && changes.every(({ to }) => to === '')) return '';
    // A comma would end a function's argument.
    if (changes.some(({ flag, to }) => `${flag}${to}`.includes(',')))
      return flags.length === 1 && changes.length === 1 ? changes[0].to : word;
    return changes.reduce(
      (text, { flag, to }) => (to ? `$(patsubst ${flag},${to},${text})` : `$(filter-out ${flag},${text})`),
      word,
    );
  }
}

/** The text that each of a word's results is made from. */
function patternOf(word: string): string {
  const call = parseCall(word, { start: 0, end: word.length });
  const argument = call?.arguments[FLAG_ARGUMENTS.get(call.name) ?? -1];
  return argument ? word.slice(argument.start, argument.end) : (SUBSTITUTION.exec(word)?.[1] ?? word);
}
