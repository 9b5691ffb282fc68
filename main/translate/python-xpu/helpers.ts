import { lineEndOf, lineStart } from '../syntax/lines';
import type { Statement } from '../syntax/python';
import type { Script } from './script';
import { STAND_INS } from './tables';

// Helpers stand in each file that uses them, since a shared module could not be imported from every folder.

const XPU_OR_CPU = `def xpu_or_cpu(device=None):
    """An XPU, by its name or number, or the CPU on a machine that has none."""
    if not torch.xpu.is_available():
        return "cpu"
    return "xpu" if device is None else f"xpu:{device}" if isinstance(device, int) else device`;

const ON_DEVICE = `def on_device(value):
    """Moves a model, a tensor or a batch of tensors to the XPU, if there is one."""
    if not torch.xpu.is_available():
        return value
    if type(value) in (list, tuple):
        return type(value)(on_device(item) for item in value)
    if type(value) is dict:
        return {key: on_device(item) for key, item in value.items()}
    if isinstance(value, torch.Tensor) and value.is_leaf and value.requires_grad:
        return value.detach().to("xpu").requires_grad_()
    return value.to("xpu") if hasattr(value, "to") else value`;

function standIn(needs: ReadonlySet<string>): string {
  const isUsed = (name: string): boolean => needs.has(name) || (name === 'Stream' && needs.has('current_stream'));
  const members = [...STAND_INS].flatMap(([name, code]) => (isUsed(name) ? code.replace(/^/gm, '    ') : []));
  return `class NoXpu:
    """Stands in for torch.xpu on a machine that has none."""

${members.join('\n')}


xpu = torch.xpu if torch.xpu.is_available() else NoXpu`;
}

/** After the run of imports that brings in PyTorch; failing that, after those that open the file. */
function placeIn(script: Script, firstUse: number): number {
  const { tokens, statements, imports, text } = script;
  const importing = new Set(imports.map(({ statement }) => statement));
  const isOpening = (one: Statement): boolean =>
    !one.parent && (importing.has(one) || (tokens[one.from].kind === 'string' && one.to === one.from + 1));
  const torch = script.importOf('torch')?.statement;
  const isInTime = torch && !torch.parent && tokens[torch.to].end <= firstUse;
  let at = isInTime ? statements.indexOf(torch) : 0;
  while (at < statements.length - 1 && isOpening(statements[at])) at++;
  while (at > 0 && tokens[statements[at - 1].to].text === ';') at--;
  return at > 0 ? tokens[statements[at - 1].to].end : lineStart(text, tokens[0].start);
}

/** Defines what the script's edits use. `firstUse` is where the first of those is. */
export function helpersFor(script: Script, firstUse: number): { at: number; text: string } | undefined {
  const { needs, imports, tokens, text } = script;
  if (needs.size === 0) return undefined;
  const at = placeIn(script, firstUse);
  const parts = [
    needs.has('xpu_or_cpu') && XPU_OR_CPU,
    needs.has('on_device') && ON_DEVICE,
    needs.has('xpu') && standIn(needs),
  ].filter(Boolean);
  const code = parts
    .map((part) => `\n\n${part}\n`)
    .join('')
    .replace(/\b(?:xpu_or_cpu|on_device|NoXpu)\b|^xpu\b/gm, (name) => script.nameFor(name));
  const isImported = (module: string): boolean =>
    imports.some(({ local, statement }) => local === module && !statement.parent && tokens[statement.from].start < at);
  const lines = [
    code.includes('contextlib') && !isImported('contextlib') && 'import contextlib\n',
    code.includes('perf_counter') && !isImported('perf_counter') && 'from time import perf_counter\n',
    !isImported('torch') && 'import torch\n',
    code && `${code}\n`,
  ];
  const added = lines.filter(Boolean).join('');
  return added ? { at, text: added.replaceAll('\n', lineEndOf(text)) } : undefined;
}
