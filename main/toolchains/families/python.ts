import { putFirst } from '../../devices/select';
import { vendorOf } from '../../devices/sycl-ls';
import type { Family, ReachedDevice, Toolchain } from '../family';

/** By the name of their modules. */
export const FRAMEWORKS: Record<string, string> = { torch: 'PyTorch', tensorflow: 'TensorFlow' };
const PLUG_IN = 'intel_extension_for_tensorflow';

// Each module's date and place tell environments apart that share an interpreter, and show an upgrade.
const FEATURES = `cd / && "$1" -c '
import os, zlib
from importlib.util import find_spec
for spec in map(find_spec, ${JSON.stringify([...Object.keys(FRAMEWORKS), PLUG_IN])}):
    if spec and spec.origin:
        print(spec.name, zlib.crc32(os.fsencode(spec.origin)), os.path.getmtime(spec.origin))'`;

/** Each prints a line a device: framework, version, back end, index, name. */
const LISTINGS: Record<string, string> = {
  torch: `import torch
print("torch", torch.__version__, "cpu", 0, "CPU")
for kind in ("xpu", "cuda"):
    module = getattr(torch, kind, None)
    for index in range(module.device_count() if module and module.is_available() else 0):
        print("torch", torch.__version__, kind, index, module.get_device_name(index))`,
  tensorflow: `import tensorflow as tf
for kind in ("CPU", "XPU", "GPU"):
    for index, device in enumerate(tf.config.list_physical_devices(kind)):
        name = tf.config.experimental.get_device_details(device).get("device_name", kind)
        print("tensorflow", tf.__version__, kind.lower(), index, name)`,
};

export function parseFrameworkDevices(text: string): ReachedDevice[] {
  const lines = [...text.matchAll(/^(torch|tensorflow) (\S+) (cpu|xpu|cuda|gpu) (\d+) (.+)$/gm)];
  return lines.map(([, module, version, backEnd, index, name]) => {
    const vendor = backEnd === 'xpu' ? 'intel' : /amd|radeon|instinct/i.test(name) ? 'amd' : vendorOf('cuda', name);
    const seen = { name, framework: { module, version }, selector: module === 'torch' ? backEnd : 'any' };
    return backEnd === 'cpu'
      ? { ...seen, id: 'cpu', kind: 'cpu', vendor: 'other' }
      : { ...seen, id: `${vendor}:${index}`, kind: 'gpu', vendor };
  });
}

const frameworksOf = ({ features }: Toolchain): string[] => features.filter((word) => Object.hasOwn(FRAMEWORKS, word));

function howToReachIntel(toolchain: Toolchain): string {
  const lacksPlugIn = toolchain.features.includes('tensorflow') && !toolchain.features.includes(PLUG_IN);
  return lacksPlugIn
    ? "TensorFlow needs Intel's plug-in for it: `pip install 'intel-extension-for-tensorflow[xpu]'`."
    : "It needs Intel's GPU driver, and PyTorch 2.5 or later from `pip install torch --index-url https://download.pytorch.org/whl/xpu`.";
}

/** An environment that has PyTorch or TensorFlow. It never gets setvars.sh, which breaks the libraries that pip installs. */
export const python: Family = {
  id: 'python',
  models: ['xpu', 'python'],
  compilers: ['python3'],
  places: { prefixes: ['"${WORKON_HOME:-$HOME/.virtualenvs}"/*', '~/.venvs/*', '~/venvs/*', '~/.venv', '~/venv'] },
  version: (text) => /^Python (3[\d.]*)/m.exec(text)?.[1],
  features: FEATURES,
  isInterpreter: true,
  whenMissing: 'Activate an environment that has PyTorch or TensorFlow, or run `portwright setup python`.',
  async reach(run, toolchain) {
    // A torch.py in the working directory is not to be run.
    const scripts = frameworksOf(toolchain).map(
      (module) => `import sys\nsys.path = list(filter(None, sys.path))\n${LISTINGS[module]}`,
    );
    const texts = await Promise.all(scripts.map((script) => run([toolchain.compiler, '-c', script])));
    return parseFrameworkDevices(texts.join('\n'));
  },
  details: (toolchain) =>
    frameworksOf(toolchain).map((module) => {
      const seen = toolchain.reached.filter(({ framework }) => framework?.module === module);
      if (seen.length === 0) return `${FRAMEWORKS[module]} is installed, but does not load.`;
      const plugIn = `, ${toolchain.features.includes(PLUG_IN) ? 'with' : 'without'} Intel's plug-in,`;
      const title = `${FRAMEWORKS[module]} ${seen[0].framework!.version}${module === 'tensorflow' ? plugIn : ''}`;
      return `${title} sees ${seen.map(({ id }) => id).join(', ')}.`;
    }),
  deviceProblem(toolchain, { id, kind, vendor, name }, model) {
    if (kind === 'cpu') return null;
    const seen = toolchain.reached.filter((one) => one.id === id);
    if (seen.length === 0)
      return `${toolchain.id} does not see ${name}.${vendor === 'intel' ? ` ${howToReachIntel(toolchain)}` : ''}`;
    if (seen.some(({ selector }) => selector !== (model === 'xpu' ? 'cuda' : 'xpu'))) return null;
    return model === 'xpu' ? `Code for torch.xpu does not use ${name}.` : `Port the code to xpu to use ${name}.`;
  },
  recipe: () => ({ compilers: {}, flags: [], variables: {} }),
  runEnvironment: (_, device) => ({
    PYTHONUNBUFFERED: '1',
    // Scripts take a GPU if they see one.
    ...(device.kind === 'cpu' ? { CUDA_VISIBLE_DEVICES: '', ONEAPI_DEVICE_SELECTOR: '*:cpu' } : putFirst(device)),
  }),
};

/** The environment as code that imports these frameworks sees it; undefined if it has none of them. */
export function narrowedTo(frameworks: string[], toolchain: Toolchain): Toolchain | undefined {
  if (!frameworks.some((module) => toolchain.features.includes(module))) return undefined;
  const isUsed = (word: string): boolean => !Object.hasOwn(FRAMEWORKS, word) || frameworks.includes(word);
  return {
    ...toolchain,
    features: toolchain.features.filter(isUsed),
    reached: toolchain.reached.filter(({ framework }) => isUsed(framework!.module)),
  };
}
