// `std::max` and its like become functions that take values, so that their loops can keep `simd` under GCC 12.
import type { Access, Step } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import { STANDARD_CHOOSERS } from '../loops/references';
import { lexC } from '../syntax/c-lexer';
import type { FilePort } from './site';

interface Call {
  name: string;
  start: number;
  end: number;
}

function callsIn(step: Step, { text }: FilePort): Call[] {
  const written = text.slice(step.start, step.end);
  if (!written.includes('std')) return [];
  const { code } = lexC(written);
  return code.placesOf('std').flatMap((at) => {
    const name = code.at(at + 2);
    const open = code.at(at + 3) === '<' ? code.closingAngle(at + 3) + 1 : at + 3;
    const isCall = code.at(open) === '(' && code.arguments(open).length === STANDARD_CHOOSERS.get(name);
    return isCall ? { name, start: step.start + code.start(at), end: step.start + code.end(at + 2) } : [];
  });
}

/** Whether every call of this name in a statement is written there, and not in a macro. */
export function canTakeValues({ name, step }: Access, file: FilePort): boolean {
  const made = step.accesses.filter((access) => access.mode === 'call' && access.name === name);
  return !step.inline && callsIn(step, file).filter((call) => call.name === name).length >= made.length;
}

export function writeByValue(plans: readonly LoopPlan[], file: FilePort): void {
  plans.forEach(({ nest, levels, inner }) => {
    if (!levels.includes('lanes')) return writeByValue(inner, file);
    for (const { name, start, end } of callsIn(nest[0], file)) {
      file.writer.edits.replace(start, end, `pw_${name}`, 'by-value');
      file.routines.push({ name: `pw_${name}`, offset: start });
    }
  });
}
