import type { BuildTarget, FlagRule } from './types';
import type { Word } from './words';

export interface FlagChange {
  /** The flag, and its value if that is a word of its own. */
  words: Word[];
  replacement: string;
  unsupported: boolean;
  notForC: boolean;
}

const NVCC_WARNING = /^(?:all-warnings|cross-execution|default-stream|ext-lambda|reorder)/;
export const UNOPTIMISED = /^-O[01]$/;

const anchored = new WeakMap<RegExp, RegExp>();

function names({ names }: FlagRule, name: string): boolean {
  if (Array.isArray(names)) return names.includes(name);
  if (!anchored.has(names)) anchored.set(names, new RegExp(`^(?:${names.source})$`, names.flags));
  return anchored.get(names)!.test(name);
}

/** Comment lines, for Make and CMake alike, that give the flags for the target's other compilers. */
export function alternativesComment({ prefix, alternatives }: BuildTarget): string[] {
  if (!alternatives) return [];
  const rows = [['Compilers', `${prefix}_FLAGS`, `${prefix}_TARGET_FLAGS`], ...alternatives];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map((row) => `# ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

/** Whether the next word belongs to this flag. */
export function takesValue(flag: string, target: BuildTarget): boolean {
  return Boolean(target.flagRules.find((rule) => names(rule, flag))?.takesValue);
}

/** Raises the `11` of `-std=c++11`, `cxx_std_11` and the like to the least that the target needs. */
export function raisedStandard(version: string, { leastStandard }: BuildTarget): string {
  const year = Number({ '98': 0, '0x': 11, '1y': 14, '1z': 17 }[version] ?? version);
  return leastStandard && year < leastStandard ? String(leastStandard) : version;
}

function raiseStandardFlag(flag: string, target: BuildTarget): string {
  return flag.replace(/(?<=^--?std=(?:c|gnu)\+\+)\w\w$/, (version) => raisedStandard(version, target));
}

/** What must change in a list of compiler flags. */
export function flagChanges(words: readonly Word[], target: BuildTarget): FlagChange[] {
  const changes: FlagChange[] = [];
  for (let index = 0; index < words.length; index++) {
    const first = index;
    const { text } = words[index];
    if (!text.startsWith('-')) continue;
    // nvcc's `-Werror` takes a list of kinds, and GCC's nothing.
    const name = text === '-Werror' && NVCC_WARNING.test(words[index + 1]?.text) ? '--Werror' : text.split('=', 1)[0];
    const rule = target.flagRules.find((one) => names(one, text) || (one.takesValue && names(one, name)));
    let value = text;
    if (rule?.takesValue) value = text.includes('=') ? text.slice(name.length + 1) : (words[++index]?.text ?? '');
    const mapped = !rule ? text : typeof rule.to === 'string' ? rule.to : rule.to(value);
    const replacement = mapped
      .split(' ')
      .map((flag) => raiseStandardFlag(flag, target))
      .join(' ');
    const found = words.slice(first, index + 1);
    if (replacement !== found.map((word) => word.text).join(' ') || rule?.unsupported) {
      changes.push({
        words: found,
        replacement,
        unsupported: Boolean(rule?.unsupported),
        notForC: Boolean(rule?.notForC),
      });
    }
  }
  return changes;
}
