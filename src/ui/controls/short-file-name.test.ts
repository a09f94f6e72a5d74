import { expect, it } from 'vitest';
import { modelOf } from '../../project/model';
import { setOpenModel } from '../../store/model-store';
import { shortFileName } from './short-file-name';

it.each([
  [undefined, 'classes/cluster/lab/infra/init.yml', 'infra/init.yml'],
  ['lab', 'classes/cluster/lab/infra/init.yml', 'infra/init.yml'],
  ['lab', 'classes/cluster/edge/infra/init.yml', 'edge/infra/init.yml'],
  ['lab', 'classes/system/docker/host.yml', 'system/docker/host.yml'],
])('with %s shown, %s is %s', (cluster, file, short) => {
  setOpenModel({ id: 'a', name: 'a', workspace: { model: modelOf(new Map(), cluster) } });
  expect(shortFileName(file)).toBe(short);
});
