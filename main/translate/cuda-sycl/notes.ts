import type { NoteKind, Severity } from '../types';

const kind = (severity: Severity, title: string, advice: string): NoteKind => ({ severity, title, advice });

export const SYCL_NOTES = {
  'sycl-unknown-api': kind(
    'blocker',
    'This CUDA name has no built-in counterpart',
    "Replace it by hand, or map it once in the project's rules.",
  ),
  'sycl-driver-api': kind(
    'blocker',
    'The driver API has no counterpart in SYCL',
    'Rewrite this part on the runtime API and port again, or use SYCL queues and kernel bundles.',
  ),
  'sycl-library': kind(
    'blocker',
    'This library, or this part of it, is not ported',
    'Port its calls by hand; pw::get_queue() gives the queue to run them on.',
  ),
  'sycl-not-standard': kind(
    'blocker',
    'Standard SYCL cannot express this',
    'Rewrite it, or port with --dialect dpcpp.',
  ),
  'sycl-device-pass': kind(
    'check',
    'This #if tells the device from the host',
    'That needs a compiler with a pass for each, such as icpx. With AdaptiveCpp the build stops until the test is rewritten.',
  ),
  'sycl-buffers': kind(
    'blocker',
    'An allocation cannot be followed to its kernels',
    'A buffer can only be copied, set, freed or passed to a kernel, whole. Port with --memory usm.',
  ),
  'sycl-random-sequence': kind(
    'check',
    "The random numbers differ from cuRAND's",
    'They have the same distribution, so compare statistics and not exact values.',
  ),
  'sycl-c-file': kind(
    'blocker',
    'Only the common runtime calls and types can be used from C',
    'Move this code into a .cu or .cpp file, behind extern "C" functions, and port again.',
  ),
  'sycl-grid-barrier': kind(
    'blocker',
    'SYCL has no barrier across work-groups',
    'Split the kernel in two at this point.',
  ),
  'sycl-device-launch': kind(
    'blocker',
    'A kernel cannot launch another in SYCL',
    'Have the kernel write a list of work, and launch that from the host.',
  ),
  'sycl-recursion': kind(
    'blocker',
    'Device code cannot recurse in SYCL',
    'Use a loop with a stack of your own, or a template that counts the depth.',
  ),
  'sycl-virtual': kind(
    'blocker',
    'Device code cannot make virtual calls in SYCL',
    'Switch on a tag, or pass the class as a template argument.',
  ),
  'sycl-function-pointer': kind(
    'blocker',
    'Device code cannot call through a pointer in SYCL',
    'Switch on a tag, or pass the function as a template argument.',
  ),
  'sycl-device-clock': kind(
    'check',
    'SYCL has no clock in device code',
    "Only on NVIDIA's GPUs does this count cycles; elsewhere it counts its own readings. Time the whole kernel with events.",
  ),
  'sycl-ptx': kind(
    'blocker',
    'This PTX is not translated',
    'Write it in C++, and keep the assembly under #ifdef __NVPTX__ if it is faster there.',
  ),
  'sycl-declaration': kind(
    'blocker',
    'This declaration of device memory could not be read',
    'Write it out with no macro standing for its qualifier, type and name together, and give a variable template its value from the host. Then port again.',
  ),
  'sycl-reference-parameter': kind(
    'blocker',
    'This launch cannot tell which arguments the kernel takes by reference',
    'Give the kernel all its template arguments and a name that is not overloaded, or make the parameter a pointer. Then port again.',
  ),
  'sycl-launch': kind(
    'blocker',
    'This launch could not be read',
    'Put the kernel, its <<<...>>> and its arguments in one statement or macro, and port again.',
  ),
  'sycl-early-return': kind(
    'blocker',
    'Some work-items return before a barrier',
    'In SYCL all of a work-group must reach each barrier. Let them stay and skip the work instead; pw::takes_part helps.',
  ),
  'sycl-partial-collective': kind(
    'blocker',
    'Only part of a work-group may call this block primitive',
    'CUDA leaves that undefined, and in SYCL the result is wrong. Move the call out of the branch, and let idle work-items pass a neutral value.',
  ),
  'sycl-registered-memory': kind(
    'check',
    'Kernels can use only host memory that SYCL allocated',
    'If this memory was registered and not allocated as pinned, the program stops here; allocate it with pw::malloc_host.',
  ),
  'sycl-divergent-barrier': kind(
    'check',
    'A barrier may be reached by only part of a work-group',
    'CUDA leaves that undefined, and on a CPU it gives wrong results. Make sure that the condition is the same for the whole work-group.',
  ),
  'sycl-spin-lock': kind(
    'check',
    'A work-item waits here for another',
    'Only GPUs that schedule each work-item separately are sure to make progress. On others this can hang.',
  ),
  'sycl-argument-order': kind(
    'blocker',
    "The result depends on the order of this call's arguments",
    'GCC evaluates them from the last and icpx from the first. Give each a variable first.',
  ),
  'sycl-software-texture': kind(
    'tip',
    'Textures are sampled by ordinary code',
    'That works on every device, but does not use texture hardware. Bindless images are faster where the device has them.',
  ),
} satisfies Record<string, NoteKind>;

export type NoteCode = keyof typeof SYCL_NOTES;
