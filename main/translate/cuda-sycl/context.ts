import { DeviceCode } from '../cuda/device-code';
import { ProjectIndex } from '../cuda/project-index';
import { languageOf } from '../languages';
import { compiledWith, reachable, type Region, type SourceFile } from '../cuda/source-file';
import type { FunctionOutline } from '../syntax/outline';
import type { Project } from '../types';
import { Uniformity, VARYING_WORDS } from './divergence/uniformity';
import { DeviceVariables } from './rules/device-variables';
import { compilerPasses } from './rules/directives';
import { KernelParameters } from './rules/kernel-parameters';

const BARRIERS = ['__syncthreads', '__syncthreads_count', '__syncthreads_and', '__syncthreads_or'];

/** What rules know of the whole project. */
export class PortContext {
  readonly index: ProjectIndex;
  readonly device: DeviceCode;
  readonly variables: DeviceVariables;
  readonly kernelParameters: KernelParameters;
  /** Functions and macros that wait for the work-group. */
  readonly barrierNames: ReadonlySet<string>;
  /** Functions and macros whose value may differ between work-items. */
  readonly varyingNames: ReadonlySet<string>;
  /** The files that a C compiler reads. */
  readonly cFiles: ReadonlySet<SourceFile>;
  private readonly includers = new Map<string, ReadonlySet<SourceFile>>();
  private readonly uniformities = new Map<FunctionOutline, Uniformity>();

  constructor(readonly project: Project) {
    this.index = new ProjectIndex(project, compilerPasses);
    const cUnits = this.index.files.filter(
      (file) => languageOf(file.path) === 'c' && !this.index.cudaFiles.has(file) && file.includedBy.size === 0,
    );
    this.cFiles = reachable(cUnits, 'includes');
    this.device = new DeviceCode(this.index);
    this.variables = new DeviceVariables(this.index, this.device);
    this.kernelParameters = new KernelParameters(this.index, this.device);
    this.barrierNames = this.device.namesReaching(BARRIERS);
    this.varyingNames = this.device.namesReaching(VARYING_WORDS);
  }

  /** Whether a file is compiled together with an `#include` from outside the project that matches. */
  seesInclude(file: SourceFile, header: RegExp): boolean {
    let files = this.includers.get(header.source);
    if (!files) {
      files = compiledWith(this.index.files.filter((one) => one.outsideIncludes.some(({ name }) => header.test(name))));
      this.includers.set(header.source, files);
    }
    return files.has(file);
  }

  uniformityOf(region: Region, owner: FunctionOutline, depth = 0): Uniformity {
    let known = this.uniformities.get(owner);
    if (!known) this.uniformities.set(owner, (known = new Uniformity(this, region, owner, depth)));
    return known;
  }
}
