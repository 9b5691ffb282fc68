// "cuda" if torch.cuda.is_available() else "cpu"  ->  "xpu" if torch.xpu.is_available() else "cpu"
// torch.device(f"cuda:{rank}")                    ->  torch.device(xpu_or_cpu(f"xpu:{rank}"))
// print("cuda")                                   stays
import { contentOf, nextStop, type PythonCode } from '../syntax/python';
import type { Guards } from './guards';
import type { Script } from './script';

const DEVICE = /^cuda(?::(?:\d*|%[dis]|\{[^{}]*\}))?$/;
const TAKES_TEXT =
  /^(?:print|write|log|debug|info|warn|warning|error|join|open|Path|format|[gs]etattr|hasattr|add_argument|get|getenv|pop|\w+(?:Error|Exception))$/;
const NAMES_TEXT = /name|label|title|tag|dir|path|file|dest|help|metavar|message|msg|key|desc/i;
const NAMES_DEVICE = /dev|map_location|default$|choices|backend/i;
/** These take a kind of device, and switch themselves off where there is none. */
const TAKES_KIND = /^(?:autocast|GradScaler|custom_[fb]wd|\w*_autocast_\w+|startswith|replace|choices)$/;
const COMPARISON = /^(?:[=!]=|in|not|case)$/;

interface Use {
  /** The function that it is handed to. */
  callee?: string;
  /** The keyword, variable or dictionary key that it is the value of. */
  target?: string;
  isFirstArgument: boolean;
  isKey: boolean;
  /** It is only compared with another string. */
  isCompared: boolean;
}

function useOf({ tokens }: PythonCode, first: number, last: number): Use {
  const textAt = (at: number): string => tokens[at]?.text ?? '';
  const isApplied = (open: number): boolean =>
    /[\w)\]]$/.test(textAt(open - 1)) && !/^(?:in|return|else|if|and|or)$/.test(textAt(open - 1));
  const { parent } = tokens[first];
  const isInList = parent >= 0 && !isApplied(parent);
  const [whole, call] = isInList ? [parent, tokens[parent].parent] : [first, parent];
  const isKeyed = textAt(first - 1) === ':' && textAt(parent) === '{';
  return {
    callee: textAt(call) === '(' && isApplied(call) ? textAt(call - 1) : undefined,
    target: isKeyed ? textAt(first - 2) : textAt(whole - 1) === '=' ? textAt(whole - 2) : undefined,
    isFirstArgument: call === first - 1,
    isKey: (textAt(parent) === '[' && !isInList) || (textAt(parent) === '{' && textAt(last + 1) === ':'),
    isCompared: COMPARISON.test(textAt(whole - 1)) || COMPARISON.test(textAt(last + 1)),
  };
}

function isText({ callee = '', target, isFirstArgument, isCompared }: Use): boolean {
  if (isCompared || (target && NAMES_DEVICE.test(target))) return false;
  const isDefaultValue = /^(?:get|getenv|pop)$/.test(callee) && !isFirstArgument;
  return (TAKES_TEXT.test(callee) && !isDefaultValue) || NAMES_TEXT.test(target ?? '');
}

/** What stands for NCCL in the tokens from `first` to `last`. */
export function backEnd(code: PythonCode, first: number, last: number, guards: Guards, name = '"xccl"'): string {
  const { isCompared, target } = useOf(code, first, last);
  if (isCompared || target === 'choices' || guards.cover(code.tokens[first].start)) return name;
  const choice = `${name} if torch.xpu.is_available() else "gloo"`;
  const next = code.tokens[last + 1];
  return next.kind === 'end' || /^[,)\]}]$/.test(next.text) ? choice : `(${choice})`;
}

/** In a file that does not import PyTorch, only a string whose name says so counts as a device. */
export function portStrings(script: Script, code: PythonCode, guards: Guards, hasTorch: boolean): void {
  const { tokens } = code;
  const isKeyedByDevice = tokens.some(
    (token, at) => token.kind === 'string' && contentOf(token) === 'cpu' && useOf(code, at, at).isKey,
  );
  let wrappedTo = 0;
  tokens.forEach((token, at) => {
    if (token.kind !== 'string' || !/cuda|nccl/i.test(token.text)) return;
    const [{ start, end, text }, content] = [token, contentOf(token)];
    const rename = (from: string, to: string): void => {
      const place = start + text.indexOf(from);
      script.write(code, place, place + from.length, to, 'xpu-device');
    };
    // An empty list or -1 hides every GPU from CUDA, but means something else to Level Zero.
    const hidesAll = /^["'](?:-1)?["']$/.test(tokens[at + 3]?.text);
    if (content === 'CUDA_VISIBLE_DEVICES' && !hidesAll) return rename(content, 'ZE_AFFINITY_MASK');
    if (/^(?:self_)?cuda_(?:time_total|memory_usage)$/.test(content)) return rename('cuda', 'xpu');

    const use = useOf(code, at, at);
    if (isText(use) || !(hasTorch || use.isCompared || NAMES_DEVICE.test(use.target ?? ''))) return;
    if (/^(?:cpu:gloo,)?(?:cuda:)?nccl(?:,cpu:gloo)?$/.test(content) && !use.isKey) {
      const name = text.replace('cuda', 'xpu').replace('nccl', 'xccl');
      return script.write(code, start, end, backEnd(code, at, at, guards, name), 'xpu-distributed');
    }
    if (!DEVICE.test(content) || (use.isKey && !isKeyedByDevice)) return;
    const isKind = [use.callee, use.target].some((name) => TAKES_KIND.test(name ?? ''));
    if (!(isKind || use.isCompared || use.isKey || guards.cover(start) || start < wrappedTo)) {
      wrappedTo = tokens[nextStop(tokens, at, [',', 'if', 'else', 'for', 'and', 'or', ':', '==', '!=']) - 1].end;
      script.write(code, start, start, `${script.use('xpu_or_cpu')}(`, 'xpu-device');
      script.write(code, wrappedTo, wrappedTo, ')', 'xpu-device');
    }
    rename('cuda', 'xpu');
  });
}
