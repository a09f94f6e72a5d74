import { describe, expect, it } from 'vitest';
import { changed, pillarAt, projectOf, refused } from '../../test-support/changing';
import { labModel, withCopy } from '../../test-support/lab-model';
import { changes } from './changes';

const readdress = { updates: [{ node: 'ctl01', addresses: { control: '172.20.1.77' } }] };

const classes = new Map([...labModel()].filter(([path]) => path.startsWith('classes/')));
const edge = (spoil) => projectOf(withCopy(classes, 'edge', spoil), 'edge');

describe('a change in a repository of several clusters', () => {
  it('is made where it stays within the cluster', () => {
    const project = changed(edge(), changes.updateNodes, readdress);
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
