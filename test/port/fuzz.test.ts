import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { includesIn } from '../../main/port/includes';
import { buildOptionsIn } from '../../main/scan/layout';
import { MarkerReader, syntaxOf } from '../../main/scan/read-file';
import { portBuildFiles } from '../../main/translate/build-files';
import { referencesOf } from '../../main/translate/build-files/references';
import { SYCL_BUILD } from '../../main/translate/build-files/sycl';
import { treeOf } from '../../main/translate/build-files/tree';
import { nameOutputs } from '../../main/translate/output-names';
import { translateToXpu } from '../../main/translate/python-xpu';

const SETTINGS = { seed: 20270102, numRuns: 2000 };
const PLAIN = [...'()[]{}"\'\\#$,;:=.@%\t\n \n', '\\\n', '\r\n', '\n  ', '\xe9', 'a', '1', 'constructor', '__proto__'];

function projectOf(name, text) {
  const texts = new Map(Object.entries({ [name]: text, 'a.cu': '', 'b.c': '' }));
  const facts = { texts, paths: new Set(texts.keys()), sources: ['a.cu', 'b.c'] };
  return { ...facts, folder: '', renames: new Map(), outputPath: nameOutputs(facts, ['cpp', 'cxx']).outputPath };
}

function buildEdits(name, text) {
  const project = projectOf(name, text);
  referencesOf(name, treeOf(project.paths, project.texts));
  return portBuildFiles(project, SYCL_BUILD, { sources: project.sources, includeFolders: [] }).edits.get(name) ?? [];
}

function scanned(text) {
  for (const name of ['a.c', 'a.f', 'a.f90', 'a.py']) new MarkerReader().read(name, text, syntaxOf(name));
  buildOptionsIn(text);
  includesIn(text);
  return [];
}

/** Each parser, with an opening that wakes it and the pieces that it knows. */
const PARSERS = {
  Make: [
    (text) => buildEdits('Makefile', text),
    'app: a.cu\n\tnvcc ',
    '$(|${|$(A)|$<|\nA = |\nA += $(A) |\nCC ?= nvcc|\n%.o: %.cu\n\t|nvcc |gcc |a.cu |b.c | -o | -c |-Xcompiler |-arch |-dlink |-lib |&& |\nifeq (a,b)\n|\ndefine A\n|\nendef\n|\ninclude Makefile\n|$(subst |$(addprefix |$(foreach |$(wildcard *|$(error |\nvpath ',
  ],
  CMake: [
    (text) => buildEdits('CMakeLists.txt', text),
    'project(a CUDA)\n',
    '${|${A} |$<|$<$<COMPILE_LANGUAGE:CUDA>:|>|[[|]]|#[[|)\n|set(A |set(CMAKE_CUDA_FLAGS |list(APPEND |file(GLOB |if(CUDA_FOUND)\n|project(|enable_language(|find_package(|CUDA |a.cu |-arch=sm_70 |cuda_add_executable(|set_target_properties(|PROPERTIES |set_property(|CUDA_STANDARD |target_link_libraries(|CUDA::cudart |add_subdirectory(.)\n|include(',
  ],
  Python: [
    (text) => translateToXpu(projectOf('a.py', text)).edits.get('a.py'),
    'import torch\n',
    'x.cuda(|"cuda"+|"nccl"|"cpu"|f"{|"""|torch.cuda.|synchronize|a if torch.cuda.is_available() else |torch.cuda.amp.autocast(|\nfrom torch.cuda.amp import |\nimport | as |\nif |\nfor | in loader:\n |device=|DDP(device_ids=|x.to(|torch.ones(|\nclass A(Module):|.numpy(',
  ],
  scan: [
    scanned,
    'import torch\ncudaFree(a);\n!$acc wait\n',
    '/*|*/|//|R"(|"""|!|\n#if A\n|\n#else\n|\n#endif\n|#include <|cudaFree(a);|#pragma omp |\n!$omp target &|,device,|attributes(|option(|torch.',
  ],
};

describe.each(Object.entries(PARSERS))('%s', (_, [editsOf, opening, listed]) => {
  const pieces = listed.split('|');
  const soupOf = (words) =>
    fc.array(fc.constantFrom(...words), { maxLength: 40, size: 'max' }).map((all) => all.join(''));

  function expectSoundEdits(text) {
    let reached = 0;
    for (const { start, end, text: replacement } of editsOf(text)) {
      if (!(reached <= start && start <= end && end <= text.length) || /undefined|NaN|native code/.test(replacement))
        expect.fail(`${start} to ${end}: ${replacement}`);
      reached = end;
    }
  }

  test('any text gets edits that lie in order within it', () => {
    const isSound = (text) => expectSoundEdits(opening + text);
    fc.assert(fc.property(soupOf([...PLAIN, ...pieces]), isSound), SETTINGS);
  });

  test('a text with nothing of a GPU gets none', () => {
    const isKept = (text) => editsOf(text).every(({ rule }) => rule === 'build-compiler');
    fc.assert(fc.property(soupOf(PLAIN), isKept), SETTINGS);
  });

  // Quadratic work on these would run past the test's time limit.
  test('each piece can be repeated 16,000 times', () => {
    for (const piece of [...PLAIN, ...pieces]) expectSoundEdits(opening + piece.repeat(16_000));
  });
});
