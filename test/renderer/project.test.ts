import { expect, test, vi } from 'vitest';

const ANSWERS = { 'project:list': { paths: ['a.cu'], states: [] }, 'port:source-changed': false };
vi.mock('../../renderer/bridge', () => ({ request: async (name) => ANSWERS[name] }));
const { refreshListing, useProject } = await import('../../renderer/state/project');

async function listedAfterChangeTo(project) {
  useProject.setState({ project: { source: '/one', options: {} }, listing: undefined });
  const listed = refreshListing();
  useProject.setState({ project });
  await listed;
  return useProject.getState().listing?.paths;
}

test('a listing that is on its way outlives a change of options, but not a change of project', async () => {
  expect(await listedAfterChangeTo({ source: '/one', options: { memory: 'buffers' } })).toEqual(['a.cu']);
  expect(await listedAfterChangeTo({ source: '/two', options: {} })).toBeUndefined();
});
