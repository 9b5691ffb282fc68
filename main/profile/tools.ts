import { planBuild, Session } from '../build/plan';
import { openProject } from '../build/project';
import { readSettings } from '../build/settings';
import type { BuildRequest } from '../build/types';
import { WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { expandPatterns } from '../jobs/files';
import { ONEAPI_ROOTS } from '../toolchains/families/dpcpp';
import type { Toolchain } from '../toolchains/family';
import type { ToolInfo } from './types';

interface Tool {
  name: string;
  /** Shell patterns for its program, best first. */
  places(toolchain: Toolchain): string[];
  advice: string;
}

const onPath = (name: string): string => `"$(command -v ${name})"`;

const ofIntel = (name: string, product: string, program: string): Tool => ({
  name,
  places: () => [onPath(program), ...ONEAPI_ROOTS.map((root) => `${root}/${program}/latest/bin64/${program}`)],
  advice: `${product} was not found. It is part of Intel's oneAPI Base Toolkit, and is \`intel-oneapi-${program}\` in Intel's package repository.`,
});

/** The debuggers that can also stop inside kernels, by toolchain family. */
const DEBUGGERS: Record<string, string> = {
  icpx: 'gdb-oneapi',
  icx: 'gdb-oneapi',
  'intel-llvm': 'gdb-oneapi',
  hipcc: 'rocgdb',
  nvcc: 'cuda-gdb',
};

const TOOLS: Record<ToolInfo['id'], Tool> = {
  'built-in': {
    name: 'Built-in profiler',
    places: () => [onPath('addr2line')],
    advice: 'addr2line was not found. Install it (`sudo apt-get install binutils`).',
  },
  'vtune-offload': ofIntel('VTune: GPU offload', 'VTune', 'vtune'),
  'vtune-hotspots': ofIntel('VTune: GPU hotspots', 'VTune', 'vtune'),
  'advisor-roofline': ofIntel('Advisor: roofline', 'Advisor', 'advisor'),
  'advisor-offload': ofIntel('Advisor: offload modelling', 'Advisor', 'advisor'),
  debugger: {
    name: 'Debugger',
    places: ({ family }) => [DEBUGGERS[family.id], 'gdb'].filter(Boolean).map(onPath),
    advice: 'No debugger was found. Install one (`sudo apt-get install gdb`).',
  },
};

async function locate(id: ToolInfo['id'], toolchain: Toolchain): Promise<string | undefined> {
  return (await expandPatterns(toolchain.host, toolchain.env, TOOLS[id].places(toolchain)))[0];
}

/** The path of a tool's program. It fails with how to get one that is missing. */
export async function requireTool(id: ToolInfo['id'], toolchain: Toolchain): Promise<string> {
  const program = await locate(id, toolchain);
  if (!program) throw new WorkError(TOOLS[id].advice);
  return program;
}

/** The profilers and the debugger, as the project's toolchain finds them. */
export async function listTools(request: BuildRequest, context: JobContext): Promise<ToolInfo[]> {
  const project = await openProject(request.folder);
  const { port } = await readSettings(project.root);
  const { choice } = await planBuild(new Session(context), project, port, request, { asLastBuilt: true });
  return Promise.all(
    (Object.keys(TOOLS) as ToolInfo['id'][]).map(async (id) => ({
      id,
      name: TOOLS[id].name,
      problem: (await locate(id, choice.toolchain)) ? null : TOOLS[id].advice,
    })),
  );
}
