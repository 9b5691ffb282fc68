// torch.cuda.synchronize()     ->  torch.xpu.synchronize()
// torch.cuda.amp.autocast()    ->  torch.amp.autocast("xpu")
// x.cuda(rank)                 ->  x.to(xpu_or_cpu(rank))
import { argumentsOf, nextStop, type Argument, type PythonCode } from '../syntax/python';
import type { Guards } from './guards';
import { forEachName, type Script } from './script';
import { backEnd } from './strings';
import { ATTRIBUTES, NEED_DEVICE, OLDER_NAMES, RENAMED, STAND_INS, WORK_ANYWHERE } from './tables';

const AMP = /^torch\.cuda\.amp\.(?:\w+\.)?(autocast|GradScaler|custom_fwd|custom_bwd)$/;
const AUTOCAST_PARAMETERS = ['enabled', 'dtype', 'cache_enabled'];
/** Names that hold a GPU's number, which PyTorch takes for a device. */
const DEVICE_NUMBER = /^(?:\d+|(?:local_)?rank|gpu(?:_id)?|device_id)$/i;

/** `from torch.cuda.amp import autocast` loses its `cuda`. Gives the local names that then stand for torch.amp's. */
export function moveAmpImports(script: Script): Set<string> {
  const moved = new Set<string>();
  const isAmp = ({ name }: { name: string }): boolean => /^torch\.cuda\.amp(?:\.|$)/.test(name);
  const mixed = new Set(script.imports.filter((one) => !isAmp(one)).map(({ statement }) => statement));
  for (const { statement, local } of script.imports.filter((one) => !mixed.has(one.statement))) {
    const [dot, cuda] = script.tokens.slice(statement.from + 2, statement.from + 4);
    script.write(script.codes[0], dot.start, cuda.end, '', 'xpu-autocast');
    if (local !== 'torch') moved.add(local);
  }
  return moved;
}

function portAmp(script: Script, code: PythonCode, first: number, last: number, name: string, isMoved: boolean): void {
  const { tokens } = code;
  const insert = (at: number, text: string): void => script.write(code, at, at, text, 'xpu-autocast');
  const isCall = tokens[last + 1].text === '(';
  const device = name.startsWith('custom') ? 'device_type="xpu"' : '"xpu"';
  if (!isCall && name === 'autocast') insert(tokens[first].start, '(lambda **options: ');
  if (!isMoved) script.write(code, tokens[first].start, tokens[last].end, `torch.amp.${name}`, 'xpu-autocast');
  if (!isCall && name !== 'GradScaler')
    insert(tokens[last].end, name === 'autocast' ? `(${device}, **options))` : `(${device})`);
  if (!isCall) return;
  const given = argumentsOf(tokens, last + 1);
  if (name.startsWith('custom') && given.length > 0) return insert(tokens[given.at(-1)!.to - 1].end, `, ${device}`);
  insert(tokens[last + 1].end, given.length > 0 ? `${device}, ` : device);
  for (const [place, { keyword, from }] of name === 'autocast' ? given.entries() : [])
    if (!keyword && tokens[from].text !== '*') insert(tokens[from].start, `${AUTOCAST_PARAMETERS[place]}=`);
}

export function portNames(script: Script, code: PythonCode, guards: Guards, moved: ReadonlySet<string>): void {
  const { tokens } = code;
  const inImports = new Set(code.quote ? [] : importedPlaces(script));
  forEachName(code, (first, last, words) => {
    const name = script.fullName(words);
    if (inImports.has(first) || !name.startsWith('torch.')) return;
    const [{ start }, { end }] = [tokens[first], tokens[last]];
    const amp = AMP.exec(name)?.[1];
    if (amp) return portAmp(script, code, first, last, amp, moved.has(words[0]));
    if (RENAMED.has(name)) return script.write(code, start, end, RENAMED.get(name)!, 'xpu-name');
    if (name.endsWith('.ProfilerActivity.CUDA')) return script.write(code, tokens[last].start, end, 'XPU', 'xpu-name');
    if (name.endsWith('.Backend.NCCL'))
      return script.write(code, start, end, backEnd(code, first, last, guards), 'xpu-distributed');
    if (name.endsWith('.DataParallel')) return script.notes.add('xpu-data-parallel', start);
    if (!/^torch\.cuda(?:\.|$)/.test(name) || (tokens[last + 1].text === '=' && words.length === 1)) return;

    const written = name.replace(/^torch\.cuda\.?(?:(?:random|memory|streams)\.)?/, '');
    const member = OLDER_NAMES.get(written) ?? written;
    const isGuarded = guards.cover(start);
    if (STAND_INS.has(member) && !isGuarded) {
      script.needs.add(member);
      return script.write(code, start, end, `${script.use('xpu')}.${member}`, 'xpu-device');
    }
    if (member && ![WORK_ANYWHERE, NEED_DEVICE, STAND_INS].some((known) => known.has(member)))
      return script.notes.add('xpu-no-counterpart', start, `${name} has no counterpart for XPUs.`);
    if ((NEED_DEVICE.has(member) && !isGuarded) || (member === 'is_available' && tokens[first - 1]?.text === 'assert'))
      script.notes.add('xpu-needed', start);
    script.write(code, start, end, member ? `torch.xpu.${member}` : 'torch.xpu', 'xpu-name');
  });
}

function importedPlaces({ imports }: Script): number[] {
  const statements = [...new Set(imports.map(({ statement }) => statement))];
  return statements.flatMap(({ from, to }) => Array.from({ length: to - from }, (_, at) => from + at));
}

/** Methods and attributes of tensors and modules, and arguments that name a GPU by its number. */
export function portMembers(script: Script, code: PythonCode, guards: Guards): void {
  const { tokens } = code;
  const insert = (at: number, text: string): void => script.write(code, at, at, text, 'xpu-device');
  const orCpu = ({ from, to }: Argument): void => {
    insert(tokens[from].start, `${script.use('xpu_or_cpu')}(`);
    insert(tokens[to - 1].end, ')');
  };
  const isNumber = ({ from, to }: Argument): boolean =>
    DEVICE_NUMBER.test(tokens[to - 1].text) && (to - from === 1 || (to - from === 3 && tokens[from + 1].text === '.'));

  tokens.forEach(({ text, kind, start, end, parent }, at) => {
    if (kind !== 'name') return;
    const [before, after] = [tokens[at - 1]?.text, tokens[at + 1].text];
    if (before === '.' && ATTRIBUTES.has(text))
      return script.write(code, start, end, ATTRIBUTES.get(text)!, 'xpu-name');
    if (before === 'def' && text === 'cuda') return script.notes.add('xpu-own-cuda-method', start);
    const isMethod = before === '.' && after === '(';
    if (isMethod && text === 'cuda') {
      if (guards.cover(start)) return script.write(code, start, end, 'xpu', 'xpu-name');
      script.write(code, start, end, 'to', 'xpu-device');
      const given = argumentsOf(tokens, at + 1);
      const device = given.find(({ keyword }, place) => (keyword ? keyword === 'device' : place === 0));
      if (!device) return insert(tokens[at + 1].end, `${script.use('xpu_or_cpu')}()${given.length > 0 ? ', ' : ''}`);
      if (tokens[device.from].kind !== 'string') orCpu(device);
      if (given[1] && !given[1].keyword) insert(tokens[given[1].from].start, 'non_blocking=');
    }
    if (guards.cover(start)) return;
    if (isMethod && (text === 'to' || (text === 'device' && tokens[at - 2]?.text === 'torch'))) {
      const [device] = argumentsOf(tokens, at + 1);
      if (device && !device.keyword && isNumber(device)) orCpu(device);
    }
    const isKeyword = after === '=' && parent >= 0 && tokens[parent - 2]?.text !== 'def';
    if (!isKeyword || !/^(?:device|device_ids|output_device)$/.test(text)) return;
    const value = { from: at + 2, to: nextStop(tokens, at + 2, [',', '=']) };
    if (value.from === value.to) return;
    if (text === 'device' && isNumber(value)) orCpu(value);
    if (text !== 'device' && /^(?:DDP|DistributedDataParallel|barrier)$/.test(tokens[parent - 1]?.text)) {
      const [isPlain, last] = [nextStop(tokens, at, ['if'], value.to) === value.to, tokens[value.to - 1].end];
      if (!isPlain) insert(tokens[value.from].start, '(');
      script.write(code, last, last, `${isPlain ? '' : ')'} if torch.xpu.is_available() else None`, 'xpu-distributed');
    }
  });
}
