import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { openProject } from '../targets/all-targets';
import { sharedPath } from '../test-support/environment';
import { readFolder } from '../test-support/folders';
import { checkProject } from './check-project';

const models = sharedPath('models');
const mistakes = JSON.parse(readFileSync(new URL('./test-data/mistakes.json', import.meta.url), 'utf8'));
const projects = new Map();
/** What every model on MCP's system layer has, until it is fixed. */
const unsafeDefaults = {
  'auto-accepted-minions': 1,
  'no-node-restriction': 1,
  'open-kubelet': 1,
  'secret-on-other-nodes': 1,
  'unsafe-setting': 1,
};

function open(name) {
  if (!projects.has(name)) projects.set(name, openProject(modelOf(readFolder(`${models}/${name}`))));
  return projects.get(name);
}

describe.skipIf(!models)('on real models', () => {
  it.each([
    [
      'designer-calico-bonded',
      {
        'registered-node-lacks-parameter': 1,
        'cannot-render': 1,
        'missing-interface': 1,
        'placeholder-secret': 12,
        'duplicate-key': 1,
        'duplicate-address': 1,
        'range-overlap': 1,
      },
    ],
    ['k8s-ha-contrail', { 'placeholder-secret': 11, 'duplicate-key': 3, 'flat-network-layout': 1 }],
    [
      'virtual-mcp11-k8s-calico',
      { 'placeholder-secret': 16, 'duplicate-key': 1, 'flat-network-layout': 1, 'range-overlap': 1 },
    ],
  ])('%s has only the findings that are true of it', (name, expected) => {
    const counts = {};
    for (const { rule } of checkProject(open(name))) counts[rule] = (counts[rule] ?? 0) + 1;
    expect(counts).toEqual({ ...unsafeDefaults, ...expected });
  });

  it('finds the duplicated interface key, and the pod range over the deploy network', () => {
    const lines = checkProject(open('virtual-mcp11-k8s-calico')).map(
      ({ file, line, message }) => `${file.split('/').at(-1)}:${line} ${message}`,
    );
    expect(lines).toContainEqual(expect.stringMatching(/^compute.yml:50 The key interface is written twice/));
    expect(lines).toContainEqual(
      expect.stringMatching(/^init.yml:77 The pod range 192.168.0.0\/16 overlaps the deploy network/),
    );
  });

  it('finds the image that real Salt stops for', () => {
    const { message } = checkProject(open('designer-calico-bonded')).find(
      ({ rule }) => rule === 'cannot-render',
    );
    expect(message).toMatch(/^kubernetes:master:network:calico:kube_controllers_image is not set/);
  });

  it('tells the Salt master’s deploy network from that of the other nodes', () => {
    const overlap = checkProject(open('designer-calico-bonded')).find(({ rule }) => rule === 'range-overlap');
    expect(overlap.message).toContain('the Salt master’s deploy network 192.168.10.0/24');
  });

  it.each(mistakes)('names the planted mistake $name', ({ model, file, find, replace, mentions }) => {
    const clean = open(model);
    const known = checkProject(clean).map(({ message }) => message);
    const { files } = clean.model;
    const edited = modelOf(
      new Map(files).set(
        file,
        files.get(file).replace(find, () => replace),
      ),
    );
    const added = checkProject(clean.reopen(edited)).filter(({ message }) => !known.includes(message));
    const named = added.find(({ message }) => mentions.every((word) => message.includes(word)));
    expect(named?.file, JSON.stringify(added.map(({ message }) => message))).toMatch(
      /^(classes\/cluster|nodes)\//,
    );
  });
});
