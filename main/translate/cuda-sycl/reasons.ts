import type { Rule } from '../types';

const rule = (title: string, why: string): Rule => ({ title, why });
const rename = (title: string, why: string): Rule => ({ title, why, plainRename: true });

export const SYCL_RULES = {
  'sycl.include': rename(
    'Support header',
    "CUDA's headers give way to SYCL's and to the support header, which comes first so that the program's macros cannot disturb it.",
  ),
  'sycl.rename': rename('Renamed', 'The counterpart takes the same arguments and does the same.'),
  'sycl.library': rule(
    'Library',
    "CUB's block and warp classes become SYCL's group algorithms, Thrust and device-wide CUB become oneDPL, and cuBLAS, cuFFT and cuRAND become oneMKL. Headers in portwright/ keep the calling conventions.",
  ),
  'sycl.work-item-parameter': rule(
    'Work-item parameter',
    'In standard SYCL a function cannot ask which work-item calls it, so the kernel passes that down.',
  ),
  'sycl.buffer': rule(
    'Buffer',
    "This allocation is a SYCL buffer. Each launch makes an accessor for it, and the kernel gets the accessor's pointer.",
  ),
  'sycl.qualifier': rename('Qualifier', 'SYCL finds device code by following calls, so functions need no mark.'),
  'sycl.project-rule': rename('Project rule', "This name is mapped by the project's own rules."),
  'sycl.maths': rename(
    'SYCL maths',
    'The arguments already have the type of the function, so the SYCL built-in gives the same result.',
  ),
  'sycl.index': rename(
    'Work-item index',
    "CUDA's x is SYCL's dimension 2, y is 1 and z is 0. Indices stay 32-bit and unsigned.",
  ),
  'sycl.copy-direction': rename('Copy direction', 'SYCL infers the direction of a copy from its pointers.'),
  'sycl.barrier': rename('Barrier', 'A group barrier also orders local and global memory, as __syncthreads does.'),
  'sycl.external': rule(
    'Used from another file',
    'Device code that another file calls or reads must be marked SYCL_EXTERNAL.',
  ),
  'sycl.overloads': rule(
    'Overloads',
    "The call stays unqualified, so that the program's own overloads and macros are found as before.",
  ),
  'sycl.condition': rule(
    'Condition',
    "A test of CUDA's macros now tests the matching one, so the same branch is compiled. Device code is compiled at level 8.0.",
  ),
  'sycl.pragma': rule(
    'Pragma',
    'This pragma has no loop to act on, or is only for nvcc. SYCL compilers reject it or warn.',
  ),
  'sycl.launch': rule(
    'Kernel launch',
    'The function runs as an nd-range kernel. Arguments are evaluated once, on the host.',
  ),
  'sycl.object-parameter': rule(
    'Object passed to a kernel',
    "As in CUDA, the kernel gets the object's bytes, and its copy constructor and destructor run only on the host.",
  ),
  'sycl.kernel-address': rule(
    'Kernel address',
    'SYCL must see a kernel at compile time, so taking its address also compiles a way to launch it.',
  ),
  'sycl.local-memory': rule(
    'Local memory',
    'Each work-group gets one uninitialised object. The empty lambda keeps declarations of one type apart.',
  ),
  'sycl.dynamic-local-memory': rule(
    'Dynamic local memory',
    'This points at the local memory whose size the launch gives.',
  ),
  'sycl.device-global': rule(
    'Device variable',
    'A variable on the device is a device_global, which kernels read through get(). pw::constant_value also tells the compiler that no kernel writes it.',
  ),
  'sycl.constant-table': rule(
    'Constant table',
    'The host never touches this variable and kernels cannot write it, so it is a plain constant.',
  ),
  'sycl.idle-work-items': rule(
    'Barrier that some work-items skip',
    'In SYCL the whole work-group must reach every barrier. Work-items that would have left now stay, idle, until the others finish.',
  ),
  'sycl.lockstep': rule(
    'Lockstep',
    'These lanes exchange data with no barrier. A sub-group barrier after each step makes that right on every device.',
  ),
  'sycl.argument-order': rule(
    'Order of arguments',
    'GCC evaluates the last argument first and SYCL compilers the first. Taken ahead, the side effects keep their order.',
  ),
  'sycl.ptx': rule('Inline PTX', 'The same operation in C++, which runs on every device.'),
  'sycl.stop': rule(
    'Stops the build',
    'This code would compile but could compute something else. Remove this line once the blocker is dealt with.',
  ),
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof SYCL_RULES;
