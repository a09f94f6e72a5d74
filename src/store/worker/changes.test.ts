import { describe, expect, it } from 'vitest';
import { changed, pillarAt, projectOf, refused } from '../../test-support/changing';
import { asRepository, labModel } from '../../test-support/lab-model';
import { changes } from './changes';

const readdress = { updates: [{ node: 'ctl01', addresses: { control: '172.20.1.77' } }] };

/** A copy of the lab beside it, whose files `spoil` has gone through. */
function edge(spoil) {
  const files = new Map([...labModel()].filter(([path]) => path.startsWith('classes/')));
  for (const [path, text] of asRepository(labModel())) {
    if (!path.includes('/lab/')) continue;
    files.set(path.replace('/lab/', '/edge/'), spoil(text.replaceAll(/\blab\b/g, 'edge')));
  }
  return projectOf(files, 'edge');
}

describe('a change in a repository of several clusters', () => {
  it('is made where it stays within the cluster', () => {
    const project = changed(
      edge((text) => text),
      changes.updateNodes,
      readdress,
    );
    expect(pillarAt(project, 'ctl01', '_param:single_address')).toBe('172.20.1.77');
  });

  it('is refused where a leftover cluster_name leads it into another cluster', () => {
    const project = edge((text) => text.replace('cluster_name: edge', 'cluster_name: lab'));
    expect(refused(project, changes.updateNodes, readdress)).toMatchObject({
      message: expect.stringContaining('cluster_name is lab'),
      place: { file: 'classes/cluster/edge/infra/init.yml' },
    });
  });

  it('is refused where the value lies in a class of another cluster', () => {
    const project = edge((text) => text.replace(/cluster\.edge\.kubernetes$/m, 'cluster.lab.kubernetes'));
    expect(refused(project, changes.updateNodes, readdress)).toMatchObject({
      message: expect.stringContaining('change the cluster lab too'),
      place: { file: 'classes/cluster/lab/kubernetes/init.yml' },
    });
  });
});
