// asm("bfe.u32 %0, %1, 8, 4;" : "=r"(a) : "r"(b));  ->  a = uint32_t(b) >> 8 & ...;
import { NONE, type Span, type Tokens } from '../syntax/tokens';
import { C_TYPES, EFFECTS, type Instruction, MEANINGS, SPECIAL_REGISTERS } from './ptx-instructions';

/** How a target writes what PTX needs. */
export interface PtxDialect {
  /** A call of one of CUDA's intrinsics, such as `__popc` or `__syncthreads`. */
  call(intrinsic: string, operands: string[]): string;
  /** The index of the calling lane in its warp of 32. */
  laneId(): string;
  /** An operand's C++ expression, translated. */
  render(span: Span): string;
}

interface Register {
  text: string;
  type: string;
}

const CONSTRAINT_TYPES: Readonly<Record<string, string>> = {
  h: 'u16',
  r: 'u32',
  l: 'u64',
  f: 'f32',
  d: 'f64',
  n: 'u64',
};
/** Modifiers that change a result in ways that are not covered. */
const UNCOVERED = /^(sat|cc|rz|rm|rp|relu|NaN|v2|v4|shared|local|const|param)$/;
const BIT_CASTS: Readonly<Record<string, string>> = {
  'f32>int': '__float_as_uint',
  'f64>int': '__double_as_longlong',
  'int>f32': '__uint_as_float',
  'int>f64': '__longlong_as_double',
};

class Uncovered extends Error {}

function uncovered(): never {
  throw new Uncovered();
}

/** The parts of an asm statement between its colons. */
function sections(tokens: Tokens, { from, to }: Span): Span[] {
  const parts: Span[] = [{ from, to }];
  for (let at = from; at < to; at = tokens.skip(at)) {
    if (!/^::?$/.test(tokens.at(at))) continue;
    parts[parts.length - 1].to = at;
    if (tokens.at(at) === '::') parts.push({ from: at, to: at });
    parts.push({ from: at + 1, to });
  }
  return parts;
}

class Translation {
  readonly statements: string[] = [];
  readonly registers = new Map<string, Register>();

  constructor(private readonly dialect: PtxDialect) {}

  add(line: string): void {
    const [, negation, guard, rest] = /^(?:@(!?)(\S+) )?(.*)$/.exec(line) ?? uncovered();
    const declared = /^\.reg ?\.(\w+) (.+)$/.exec(rest);
    if (declared) return this.declare(declared[1], declared[2]);
    const statement = rest in EFFECTS ? this.dialect.call(EFFECTS[rest], []) : this.statementOf(rest);
    this.statements.push(`${guard ? `if (${negation}${this.read(guard, 'pred')}) ` : ''}${statement};`);
  }

  private declare(type: string, names: string): void {
    for (const name of names.split(/, ?/)) {
      if (!/^%*[a-zA-Z_]\w*$/.test(name)) uncovered();
      const text = `ptx_${name.replaceAll('%', '')}`;
      this.registers.set(name, { text, type });
      this.statements.push(`${C_TYPES[type] ?? uncovered()} ${text};`);
    }
  }

  /** Registers are untyped bits, so a float and an integer meet without conversion. */
  private reinterpret(text: string, from: string, to: string): string {
    const kind = (type: string): string => (type[0] === 'f' ? type : 'int');
    const cast = BIT_CASTS[`${kind(from)}>${kind(to)}`];
    return cast ? this.dialect.call(cast, [text]) : text;
  }

  private read(operand: string, type: string): string {
    const register = this.registers.get(operand);
    const special = SPECIAL_REGISTERS[operand.replace(/^%+/, '')];
    const cast = C_TYPES[type] ?? uncovered();
    if (register) return `${cast}(${this.reinterpret(register.text, register.type, type)})`;
    if (special) return special(this.dialect.laneId());
    if (/^0[fF][\da-fA-F]{8}$/.test(operand)) return this.reinterpret(`0x${operand.slice(2)}u`, 'u32', type);
    return /^-?(0x[\da-f]+|[\d.]+)u?$/i.test(operand) ? `${cast}(${operand})` : uncovered();
  }

  private write(operand: string, value: string, type: string): string {
    const register = this.registers.get(operand) ?? uncovered();
    return `${register.text} = ${this.reinterpret(value, type, register.type)}`;
  }

  private statementOf(line: string): string {
    const [, name, list] = /^([\w.]+) (.+)$/.exec(line) ?? uncovered();
    const [opcode, ...modifiers] = name.split('.');
    const type = modifiers.at(-1) ?? uncovered();
    if (!(type in C_TYPES) || modifiers.some((modifier) => UNCOVERED.test(modifier))) uncovered();
    const [destination, ...sources] = list.split(/, ?(?![^{]*\})/);
    if (opcode === 'ld' || opcode === 'st') return this.access(opcode, modifiers, destination, sources[0] ?? '');
    if (type === 'b64' && opcode === 'mov' && list.includes('{')) return this.pack(destination, sources[0] ?? '');
    const instruction: Instruction = {
      modifiers,
      type,
      bits: parseInt(type.slice(1)),
      isFloat: type[0] === 'f',
      has: (modifier) => modifiers.includes(modifier),
      source: (position, as = type) => this.read(sources[position] ?? '', as),
      literal: (position) => Number(this.registers.get(sources[position])?.text ?? sources[position]),
      call: (intrinsic, ...operands) => this.dialect.call(intrinsic, operands),
    };
    const value = (Object.hasOwn(MEANINGS, opcode) && MEANINGS[opcode](instruction)) || uncovered();
    return this.write(destination, value, opcode === 'setp' ? 'pred' : type);
  }

  private access(opcode: string, modifiers: string[], first: string, second: string): string {
    const type = modifiers[modifiers.length - 1];
    if (modifiers.some((modifier) => /^(acquire|release|relaxed)$/.test(modifier))) uncovered();
    const [, base] = /^\[ ?(%\d+) ?\]$/.exec(opcode === 'ld' ? second : first) ?? uncovered();
    const qualifier = modifiers.some((modifier) => /^(volatile|cg|cv)$/.test(modifier)) ? 'volatile ' : '';
    const cell = `*(${qualifier}${C_TYPES[type]} *)(${this.registers.get(base)?.text ?? uncovered()})`;
    return opcode === 'ld' ? this.write(first, cell, type) : `${cell} = ${this.read(second, type)}`;
  }

  /** Splits a 64-bit register into two words, or joins two. */
  private pack(destination: string, source: string): string {
    const [, low, high] =
      /^\{ ?([^, ]+), ?([^, ]+) ?\}$/.exec(destination[0] === '{' ? destination : source) ?? uncovered();
    if (source[0] === '{')
      return this.write(destination, `uint64_t(${this.read(high, 'u32')}) << 32 | ${this.read(low, 'u32')}`, 'u64');
    const whole = this.read(source, 'u64');
    return `${this.write(low, `uint32_t(${whole})`, 'u32')}, ${this.write(high, `uint32_t(${whole} >> 32)`, 'u32')}`;
  }
}

function instructionsIn(tokens: Tokens, { from, to }: Span): string[] {
  const strings = tokens.slice(from, to).map((word) => (word.startsWith('"') ? word.slice(1, -1) : uncovered()));
  return strings
    .join('')
    .replace(/\/\/.*?(\\n|$)/g, '')
    .replace(/\\[ntr]|\\\r?\n|\s/g, ' ')
    .split(';')
    .map((line) =>
      line
        .replace(/^[ {}]+|^ +| +$/g, '')
        .replace(/ +/g, ' ')
        .replaceAll(' ,', ','),
    )
    .filter(Boolean);
}

/**
 * C++ that does what the asm statement whose `(` is at `open` does, with no closing semicolon. Undefined if it uses
 * an instruction that is not covered.
 */
export function translatePtx(tokens: Tokens, open: number, dialect: PtxDialect): string | undefined {
  const [template, ...lists] = sections(tokens, tokens.inside(open));
  const translation = new Translation(dialect);
  try {
    const lines = instructionsIn(tokens, template);
    const operands = lists.slice(0, 2).flatMap((list) => tokens.split(list));
    operands.forEach(({ from }, position) => {
      const [, direction, letter] = /^"([=+]?)&?(\w)"$/.exec(tokens.at(from)) ?? uncovered();
      if (tokens.partner(from + 1) === NONE) uncovered();
      const text = dialect.render(tokens.inside(from + 1));
      const hasEffect = /\+\+|--|\w ?\(|[^=!<>]=[^=]/.test(text);
      // An input keeps its value even after an output that names the same variable is written.
      const needsCopy = hasEffect || (!direction && letter !== 'n' && lines.length > 1);
      if (needsCopy) translation.statements.push(`${direction ? 'auto &' : 'const auto '}ptx_${position} = ${text};`);
      translation.registers.set(`%${position}`, {
        text: needsCopy ? `ptx_${position}` : text,
        type: CONSTRAINT_TYPES[letter] ?? uncovered(),
      });
    });
    for (const line of lines) translation.add(line);
  } catch (error) {
    if (error instanceof Uncovered) return undefined;
    throw error;
  }
  const { statements } = translation;
  if (statements.length === 1 && !statements[0].startsWith('if')) return statements[0].slice(0, -1);
  return `do { ${statements.join(' ')} } while (false)`;
}
