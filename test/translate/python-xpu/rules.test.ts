import { expect, test } from 'vitest';
import { applyEdits } from '../../../main/translate/edits';
import { translateToXpu } from '../../../main/translate/python-xpu';
import { projectWith } from '../../support/ports';

function translate(text, others = {}) {
  const texts = new Map(Object.entries({ 'a.py': text, ...others }));
  const { edits, notes } = translateToXpu({ texts, paths: new Set(texts.keys()), renames: new Map() });
  const own = edits.get('a.py').filter(({ rule }) => rule !== 'xpu-helper');
  return {
    text: applyEdits(text, own),
    whole: applyEdits(text, edits.get('a.py')),
    codes: notes.map(({ code }) => code),
  };
}

const portOf = (code) => translate(`import torch\n${code}\n`).text.slice('import torch\n'.length, -1);

test.each([
  ['d = "cuda:0" if torch.cuda.is_available() else "cpu"', 'd = "xpu:0" if torch.xpu.is_available() else "cpu"'],
  ['d = "cuda" if args.gpu else "cpu"', 'd = xpu_or_cpu("xpu") if args.gpu else "cpu"'],
  [`x.to('cuda:' + str(n), half)`, `x.to(xpu_or_cpu('xpu:' + str(n)), half)`],
  ['x.cuda().y.cuda(device=n)', 'x.to(xpu_or_cpu()).y.to(device=xpu_or_cpu(n))'],
  ['x.cuda(0, True)', 'x.to(xpu_or_cpu(0), non_blocking=True)'],
  ['p.add_argument("--on", default="cuda")', 'p.add_argument("--on", default=xpu_or_cpu("xpu"))'],
  ['p.add_argument("--on", choices=["cuda", "cpu"])', 'p.add_argument("--on", choices=["xpu", "cpu"])'],
  ['ok = d.type in ("cuda", "cpu") and x.is_cuda', 'ok = d.type in ("xpu", "cpu") and x.is_xpu'],
  ['torch.autocast(device_type="cuda")', 'torch.autocast(device_type="xpu")'],
  ['torch.cuda.amp.autocast(on, half)', 'torch.amp.autocast("xpu", enabled=on, dtype=half)'],
  ['@torch.cuda.amp.custom_bwd', '@torch.amp.custom_bwd(device_type="xpu")'],
  ['from torch.cuda import amp\namp.GradScaler()', 'from torch import amp\namp.GradScaler("xpu")'],
  ['from torch import cuda as c\nc.empty_cache()', 'from torch import cuda as c\ntorch.xpu.empty_cache()'],
  ['init("nccl")', 'init("xccl" if torch.xpu.is_available() else "gloo")'],
  ['b = "nccl" if fast else "mpi"', 'b = ("xccl" if torch.xpu.is_available() else "gloo") if fast else "mpi"'],
  [`print(f"{x.to('cuda')} cuda")`, `print(f"{x.to(xpu_or_cpu('xpu'))} cuda")`],
  ['os.environ["CUDA_VISIBLE_DEVICES"] = "1"', 'os.environ["ZE_AFFINITY_MASK"] = "1"'],
  ['xpu = 1; torch.cuda.synchronize()', 'xpu = 1; xpu_.synchronize()'],
  [
    'on = not off and torch.cuda.is_available()\nif on:\n  x.cuda()\nelse:\n  torch.cuda.init()',
    'on = not off and torch.xpu.is_available()\nif on:\n  x.xpu()\nelse:\n  xpu.init()',
  ],
  ['if forced or torch.cuda.is_available(): x.cuda()', 'if forced or torch.xpu.is_available(): x.to(xpu_or_cpu())'],
  ['device = torch.device("cpu")\nx.to(device)', 'device = torch.device(xpu_or_cpu())\nx.to(device)'],
])('%s', (code, expected) => {
  expect(portOf(code)).toBe(expected);
});

test.each([
  '# torch.cuda.synchronize()\n"""x.cuda() on "cuda" """',
  'print("cuda", args.cuda, config["cuda"], {"cuda": True}, getattr(args, "cuda"))',
  'p.add_argument("--no-cuda", dest="cuda")',
  'label = "cuda"',
  'if args.mps:\n  device = "mps"\nelse:\n  device = "cpu"\nx.to(device).numpy()',
  'x.to(torch.float16); torch.backends.cudnn.benchmark = True',
])('leaves %s', (code) => {
  expect(portOf(code)).toBe(code);
});

test.each([
  ['import torch\ng = torch.cuda.CUDAGraph()', 'xpu-no-counterpart'],
  ['import torch\ntorch.cuda.get_device_capability()[0] >= 8', 'xpu-no-counterpart'],
  ['import torch\ntorch.cuda.mem_get_info()', 'xpu-needed'],
  ['from torch.utils.cpp_extension import load\nload("k", ["k.cu"])', 'xpu-cuda-extension'],
  ['from numba import cuda', 'xpu-cuda-package'],
  ['import tensorflow as tf\nwith tf.device("/GPU:0"): pass', 'tensorflow-plug-in'],
])('%s gets a note', (code, note) => {
  expect(translate(code).codes).toEqual([note]);
});

test("helpers follow the docstring and imports, with the file's line ends, and bring PyTorch in", () => {
  const { whole } = translate('"""Doc."""\r\nfrom __future__ import annotations\r\nDEVICE = "cuda"', {
    'b.py': 'import torch',
  });
  expect(whole).toMatch(
    /^"""Doc."""\r\nfrom __future__.*\r\nimport torch\r\n\s+def xpu_or_cpu[^]*\nDEVICE = xpu_or_cpu/,
  );
  expect(whole).not.toMatch(/[^\r]\n/);
});

test('one script takes its own modules along, and a folder leaves its environment behind', async () => {
  const { source, out, port } = projectWith(
    {
      'main.py': 'import os, net\nimport torch\n',
      'net.py': 'from parts.head import x\n',
      'parts/head.py': 'x = y.cuda()\n',
      'other.py': '',
      'env/pyvenv.cfg': '',
    },
    'xpu',
  );
  const filesOf = async (request) => Object.keys((await port(request)).manifest.files);
  expect(await filesOf({ source: source.at('main.py') })).toEqual(['main.py', 'net.py', 'parts/head.py']);
  expect(await filesOf({ out: `${out.folder}-all` })).toEqual(['main.py', 'net.py', 'other.py', 'parts/head.py']);
});
