import { nextStop, type PythonCode } from '../syntax/python';
import type { Script } from './script';

const PROOF = /^(?:torch\.cuda\.is_available\(\)|[\w.]+\.is_cuda|[\w.]+\.type==["']cuda["'])$/;
const LONGEST_TERM = 16;

/** Tells whether code runs only where there is a GPU, so that its port needs no way to the CPU. */
export class Guards {
  /** The names that are only ever true where there is one, such as `use_cuda`. */
  private readonly flags = new Set<string>();
  private readonly guarded: Uint8Array;

  constructor(private readonly script: Script) {
    const { codes, tokens, statements, text } = script;
    this.guarded = new Uint8Array(text.length + 1);
    const doubted = new Set<string>();
    for (const { from, to } of statements) {
      const equals = nextStop(tokens, from, ['=']);
      if (equals >= to || equals - from > LONGEST_TERM) continue;
      const name = this.spelling(codes[0], from, equals);
      if (!this.proves(codes[0], equals + 1, to)) doubted.add(name);
      if (doubted.has(name)) this.flags.delete(name);
      else this.flags.add(name);
    }
    for (const { from, to, blockEnd } of statements) {
      const colon = /^(?:el)?if$/.test(tokens[from].text) ? nextStop(tokens, from, [':']) : to;
      if (colon < to && !this.cover(tokens[from].start) && this.proves(codes[0], from + 1, colon))
        this.guarded.fill(1, tokens[colon].start, blockEnd);
    }
    for (const code of codes) this.findConditionals(code);
  }

  cover(offset: number): boolean {
    return this.guarded[offset] === 1;
  }

  /** `A if CONDITION else B` guards A. */
  private findConditionals(code: PythonCode): void {
    const { tokens } = code;
    const starts = new Map<number, number>();
    tokens.forEach(({ text, kind, parent, start, end }, at) => {
      if (text === 'if') {
        const stop = nextStop(tokens, at + 1, ['else', 'if', ':']);
        const from = starts.get(parent) ?? tokens[Math.max(parent, 0)].start;
        if (tokens[stop].text === 'else' && !this.cover(start) && this.proves(code, at + 1, stop))
          this.guarded.fill(1, from, start);
      }
      if (kind === 'end' || /^(?:[,=:]|if|else)$/.test(text)) starts.set(parent, end);
    });
  }

  private spelling({ tokens }: PythonCode, from: number, to: number): string {
    return tokens
      .slice(from, to)
      .map(({ text }) => text)
      .join('');
  }

  private proves(code: PythonCode, from: number, to: number): boolean {
    const { tokens } = code;
    if (nextStop(tokens, from, ['or', 'if'], to) < to) return false;
    for (let end; from < to; from = end + 1) {
      end = Math.min(nextStop(tokens, from, ['and'], to), to);
      const term = end - from > LONGEST_TERM ? '' : this.spelling(code, from, end).replace(/^\((.*)\)$/, '$1');
      if (this.flags.has(term) || PROOF.test(this.script.fullName(term.split('.')))) return true;
    }
    return false;
  }
}
