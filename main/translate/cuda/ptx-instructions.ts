/** A PTX instruction, with its source operands already spelt as C++ of its type. */
export interface Instruction {
  /** The parts after the opcode, such as `wide` and `u32`. */
  has(modifier: string): boolean;
  modifiers: string[];
  /** The last modifier. */
  type: string;
  bits: number;
  isFloat: boolean;
  /** Source `position` as the instruction's type, or as another. */
  source(position: number, type?: string): string;
  /** The source as it was written, for immediates that choose the operation. */
  literal(position: number): number;
  /** A call of one of CUDA's intrinsics, in the target's spelling. */
  call(intrinsic: string, ...operands: string[]): string;
}

export const C_TYPES: Readonly<Record<string, string>> = {
  pred: 'bool',
  ...{ b8: 'uint8_t', u8: 'uint8_t', s8: 'int8_t', b16: 'uint16_t', u16: 'uint16_t', s16: 'int16_t' },
  ...{ b32: 'uint32_t', u32: 'uint32_t', s32: 'int32_t', b64: 'uint64_t', u64: 'uint64_t', s64: 'int64_t' },
  ...{ f32: 'float', f64: 'double' },
};

/** The value that an instruction gives its destination; undefined for a form that is not covered. */
type Meaning = (instruction: Instruction) => string | undefined;

const COMPARISONS: Readonly<Record<string, string>> = {
  eq: '==',
  ne: '!=',
  lt: '<',
  le: '<=',
  gt: '>',
  ge: '>=',
  lo: '<',
  ls: '<=',
  hi: '>',
  hs: '>=',
};
const SHUFFLES: Readonly<Record<string, string>> = {
  idx: '__shfl_sync',
  up: '__shfl_up_sync',
  down: '__shfl_down_sync',
  bfly: '__shfl_xor_sync',
};

/** Integers wrap, which C++ promises only of unsigned ones. */
const wrapping = (one: Instruction, position: number): string =>
  one.source(position, one.isFloat ? one.type : `u${Math.max(32, one.bits)}`);
const operator =
  (symbol: string): Meaning =>
  (one) =>
    `${wrapping(one, 0)} ${symbol} ${wrapping(one, 1)}`;
const typed =
  (symbol: string): Meaning =>
  (one) =>
    `${one.source(0)} ${symbol} ${one.source(1)}`;
const ofFloat =
  (name: string): Meaning =>
  (one) =>
    one.type === 'f32' ? one.call(name, one.source(0)) : undefined;
const byWidth =
  (name: string): Meaning =>
  (one) =>
    one.call(one.bits === 64 ? `${name}ll` : name, one.source(0));

function product(one: Instruction): string | undefined {
  const wide = `${one.type[0]}${2 * one.bits}`;
  const widened = (position: number): string => `${C_TYPES[wide]}(${one.source(position)})`;
  if (one.has('wide')) return `${widened(0)} * ${widened(1)}`;
  if (!one.has('hi')) return operator('*')(one);
  if (one.bits < 64) return `(${widened(0)} * ${widened(1)} >> ${one.bits})`;
  return one.call(one.type === 's64' ? '__mul64hi' : '__umul64hi', one.source(0), one.source(1));
}

const multiplyAdd: Meaning = (one) =>
  one.isFloat
    ? `${one.type === 'f32' ? 'fmaf' : 'fma'}(${one.source(0)}, ${one.source(1)}, ${one.source(2)})`
    : `${product(one)} + ${one.source(2, `u${one.has('wide') ? 2 * one.bits : one.bits}`)}`;

const extreme =
  (name: string, symbol: string): Meaning =>
  (one) =>
    one.isFloat
      ? `f${name}(${one.source(0)}, ${one.source(1)})`
      : `${typed(symbol)(one)} ? ${one.source(0)} : ${one.source(1)}`;

/** A mask of `count` low bits, in 64 bits. */
const lowBits = (count: string): string => `(${count} < 64 ? (uint64_t(1) << ${count}) - 1 : ~uint64_t(0))`;

function truthTable(one: Instruction): string | undefined {
  const table = one.literal(3);
  if (Number.isNaN(table)) return undefined;
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].filter((row) => (table >> row) & 1);
  const term = (row: number): string =>
    [4, 2, 1].map((bit, position) => (row & bit ? '' : '~') + one.source(position)).join(' & ');
  return rows.map((row) => `(${term(row)})`).join(' | ') || '0';
}

function shuffle(one: Instruction): string | undefined {
  const mode = one.modifiers.find((modifier) => modifier in SHUFFLES);
  const control = one.literal(2);
  if (!mode || (control & 31) !== (mode === 'up' ? 0 : 31) || Number.isNaN(control)) return undefined;
  const mask = one.has('sync') ? one.source(3) : one.call('__activemask');
  return one.call(SHUFFLES[mode], mask, one.source(0), one.source(1), String(32 - ((control >> 8) & 31)));
}

function vote(one: Instruction): string | undefined {
  const mode = ['ballot', 'any', 'all'].find(one.has);
  return (
    mode &&
    one.call(`__${mode}_sync`, one.has('sync') ? one.source(1, 'u32') : one.call('__activemask'), one.source(0, 'pred'))
  );
}

export const MEANINGS: Readonly<Record<string, Meaning>> = {
  mov: (one) => one.source(0),
  add: operator('+'),
  sub: operator('-'),
  mul: product,
  mad: multiplyAdd,
  fma: multiplyAdd,
  div: typed('/'),
  rem: typed('%'),
  and: typed('&'),
  or: typed('|'),
  xor: typed('^'),
  not: (one) => (one.type === 'pred' ? '!' : '~') + one.source(0),
  neg: (one) => `-${wrapping(one, 0)}`,
  abs: (one) =>
    one.isFloat ? `fabs(${one.source(0)})` : `${one.source(0)} < 0 ? -${wrapping(one, 0)} : ${wrapping(one, 0)}`,
  min: extreme('min', '<'),
  max: extreme('max', '>'),
  // A shift by the width or more empties the register.
  shl: (one) => `${one.source(1, 'u32')} < ${one.bits} ? ${wrapping(one, 0)} << ${one.source(1, 'u32')} : 0`,
  shr: (one) =>
    `${one.source(1, 'u32')} < ${one.bits} ? ${one.source(0)} >> ${one.source(1, 'u32')} : ${one.type[0] === 's' ? `${one.source(0)} >> ${one.bits - 1}` : 0}`,
  shf: (one) =>
    one.call(
      `__funnelshift_${one.has('l') ? 'l' : 'r'}${one.has('clamp') ? 'c' : ''}`,
      one.source(0),
      one.source(1),
      one.source(2),
    ),
  bfe: (one) =>
    one.type[0] === 'u'
      ? `${one.source(1, 'u8')} < ${one.bits} ? ${one.source(0)} >> ${one.source(1, 'u8')} & ${lowBits(one.source(2, 'u8'))} : 0`
      : undefined,
  bfi: (one) => {
    const [at, field] = [one.source(2, 'u8'), lowBits(one.source(3, 'u8'))];
    return `${at} < ${one.bits} ? (${one.source(1)} & ~(${field} << ${at})) | (${one.source(0)} & ${field}) << ${at} : ${one.source(1)}`;
  },
  bfind: (one) =>
    one.type[0] === 'u' && one.modifiers.length === 1 ? `${one.bits - 1} - ${byWidth('__clz')(one)}` : undefined,
  popc: byWidth('__popc'),
  clz: byWidth('__clz'),
  brev: byWidth('__brev'),
  // A selector that is not known may ask for sign replication.
  prmt: (one) =>
    one.modifiers.length === 1 && (one.literal(2) & 0x8888) === 0 && one.literal(2) >= 0
      ? one.call('__byte_perm', one.source(0), one.source(1), one.source(2))
      : undefined,
  lop3: truthTable,
  setp: (one) =>
    one.modifiers.length === 2 && one.modifiers[0] in COMPARISONS && !(one.isFloat && one.has('ne'))
      ? typed(COMPARISONS[one.modifiers[0]])(one)
      : undefined,
  selp: (one) => `${one.source(2, 'pred')} ? ${one.source(0)} : ${one.source(1)}`,
  cvt: (one) =>
    one.modifiers.length === 2 && !one.isFloat && one.modifiers[0] in C_TYPES
      ? `${C_TYPES[one.modifiers[0]]}(${one.source(0)})`
      : undefined,
  rcp: (one) => `1 / ${one.source(0)}`,
  sqrt: (one) => `sqrt(${one.source(0)})`,
  rsqrt: (one) => one.call('rsqrt', one.source(0)),
  ex2: ofFloat('__exp2f'),
  lg2: ofFloat('__log2f'),
  sin: ofFloat('__sinf'),
  cos: ofFloat('__cosf'),
  tanh: ofFloat('__tanhf'),
  activemask: (one) => one.call('__activemask'),
  shfl: shuffle,
  vote,
};

/** Instructions with no destination, as calls of CUDA's intrinsics. */
export const EFFECTS: Readonly<Record<string, string>> = {
  trap: '__trap',
  'membar.cta': '__threadfence_block',
  'membar.gl': '__threadfence',
  'membar.sys': '__threadfence_system',
  'bar.sync 0': '__syncthreads',
};

/** Special registers, given the target's spelling of the lane's index. */
export const SPECIAL_REGISTERS: Readonly<Record<string, (lane: string) => string>> = {
  laneid: (lane) => lane,
  lanemask_eq: (lane) => `(1u << ${lane})`,
  lanemask_lt: (lane) => `((1u << ${lane}) - 1)`,
  lanemask_le: (lane) => `((2u << ${lane}) - 1)`,
  lanemask_gt: (lane) => `(~1u << ${lane})`,
  lanemask_ge: (lane) => `(~0u << ${lane})`,
};
