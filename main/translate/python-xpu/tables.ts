import type { NoteKind, Rule } from '../types';

export const XPU_RULES = {
  'xpu-name': { title: 'torch.xpu', why: 'The same function or attribute, for Intel GPUs.', plainRename: true },
  'xpu-device': {
    title: 'Device choice',
    why: 'The XPU takes the place of the CUDA device. Where nothing has checked that there is one, the CPU stands in.',
  },
  'xpu-autocast': { title: 'Mixed precision', why: "torch.amp's functions serve every device, and are told which." },
  'xpu-distributed': {
    title: 'Distributed back end',
    why: 'XCCL connects Intel GPUs as NCCL does NVIDIA ones. CPUs use Gloo.',
  },
  'xpu-placement': {
    title: 'Model and data on the device',
    why: 'The script ran on the CPU. Models and tensors are still made there, so seeds give the same values, and are then moved.',
  },
  'xpu-helper': { title: 'Helper', why: 'It lets the script run on a machine with no XPU.' },
  'project-rule': { title: 'Project rule', why: 'A rule of this project maps this name.', plainRename: true },
} satisfies Record<string, Rule>;

export const XPU_NOTES = {
  'xpu-no-counterpart': {
    severity: 'blocker',
    title: 'This part of torch.cuda has no counterpart',
    advice: 'Remove it, or write it with torch.xpu or torch.accelerator. For a typed tensor, give dtype= and device=.',
  },
  'xpu-cuda-extension': {
    severity: 'blocker',
    title: 'A custom CUDA extension',
    advice:
      "Port its kernels with --to sycl and build them with PyTorch's SyclExtension, or use PyTorch's own operators.",
  },
  'xpu-cuda-package': {
    severity: 'blocker',
    title: 'A package that needs an NVIDIA GPU',
    advice: "Use PyTorch's own operators, or a package for Intel GPUs such as dpnp.",
  },
  'xpu-needed': {
    severity: 'check',
    title: 'This line needs an XPU',
    advice: 'To run the script on a machine without one, put it under torch.xpu.is_available().',
  },
  'xpu-data-parallel': {
    severity: 'check',
    title: 'DataParallel does not spread work over several XPUs',
    advice: 'Use DistributedDataParallel for more than one.',
  },
  'xpu-own-cuda-method': {
    severity: 'check',
    title: 'A class has a cuda() method of its own',
    advice: 'Calls of cuda() become to(device), so give the class a to() that does the same.',
  },
  'xpu-placement': {
    severity: 'check',
    title: 'Models and data were moved to the device',
    advice: 'On an XPU, PyTorch names any tensor that was missed in an error. Wrap it in on_device().',
  },
  'xpu-not-placed': {
    severity: 'check',
    title: 'The code chooses its own device, and names no CUDA one',
    advice: 'Unless it asks torch.accelerator, give it "xpu" as its device and "xccl" as any distributed back end.',
  },
  'xpu-notebook': {
    severity: 'check',
    title: 'A notebook is copied as it is',
    advice: 'To port it, turn it into a script with "jupyter nbconvert --to script" and port again.',
  },
  'tensorflow-plug-in': {
    severity: 'check',
    title: 'TensorFlow code stays as it is',
    advice:
      'It reaches Intel GPUs through the intel-extension-for-tensorflow plug-in. "portwright doctor" looks for that.',
  },
} satisfies Record<string, NoteKind>;

const words = (text: string): Set<string> => new Set(text.split(/\s+/));

/** The members of torch.cuda that torch.xpu has too, and that work on a machine with no XPU. */
export const WORK_ANYWHERE = words(`is_available device_count is_initialized is_bf16_supported empty_cache get_arch_list
  manual_seed manual_seed_all seed seed_all get_rng_state_all set_rng_state_all
  memory_allocated max_memory_allocated memory_reserved max_memory_reserved memory_stats`);

/** Those that need an XPU, and for which no answer about a CPU would be true. */
export const NEED_DEVICE = words(`get_device_properties mem_get_info initial_seed get_rng_state set_rng_state
  can_device_access_peer set_per_process_memory_fraction StreamContext`);

const doesNothing = (name: string): [string, string] => [name, `def ${name}(*args, **options): pass`];
const noContext = (name: string): [string, string] => [name, `def ${name}(*args): return contextlib.nullcontext()`];

/** Those that need an XPU, each with the Python that stands in for it. */
export const STAND_INS = new Map([
  ...['init', 'synchronize', 'set_device', 'set_stream'].map(doesNothing),
  ...['reset_peak_memory_stats', 'reset_accumulated_memory_stats'].map(doesNothing),
  ...['device', 'device_of', 'stream'].map(noContext),
  ['current_device', 'def current_device(): return "cpu"'],
  ['get_device_name', 'def get_device_name(device=None): return "CPU"'],
  ['current_stream', 'def current_stream(device=None): return NoXpu.Stream()'],
  [
    'Stream',
    `class Stream:
    def __init__(self, *args, **options): pass
    wait_stream = wait_event = record_event = synchronize = __init__`,
  ],
  [
    'Event',
    `class Event:
    def __init__(self, *args, **options): pass
    wait = synchronize = __init__
    def query(self): return True
    def record(self, stream=None): self.at = perf_counter()
    def elapsed_time(self, end): return (end.at - self.at) * 1000`,
  ],
]);

/** Older spellings of the above. */
export const OLDER_NAMES = new Map([
  ['memory_cached', 'memory_reserved'],
  ['max_memory_cached', 'max_memory_reserved'],
  ['reset_max_memory_allocated', 'reset_peak_memory_stats'],
  ['reset_max_memory_cached', 'reset_peak_memory_stats'],
]);

/** Whole names outside torch.xpu. */
export const RENAMED = new Map([
  ['torch.cuda.OutOfMemoryError', 'torch.OutOfMemoryError'],
  ['torch.version.cuda', 'torch.version.xpu'],
]);

/** Attributes, whatever they belong to. */
export const ATTRIBUTES = new Map([
  ['is_cuda', 'is_xpu'],
  ['is_nccl_available', 'is_xccl_available'],
]);

export const CUDA_PACKAGE =
  /^(?:cupy|cupyx|pycuda|numba\.cuda|apex|flash_attn|tensorrt|torch_tensorrt|pynvml|cudf|cuml|nvidia|cuda)(?:\.|$)/;
