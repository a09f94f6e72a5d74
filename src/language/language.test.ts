import { describe, expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { openProject } from '../targets/all-targets';
import { labModel } from '../test-support/lab-model';
import { completeAt } from './complete';
import { findDefinition, findUses } from './find-references';
import { hoverAt } from './hover';
import { splitLines } from './line-outline';

const lab = labModel();
const compute = 'classes/cluster/lab/kubernetes/compute.yml';
const init = 'classes/cluster/lab/kubernetes/init.yml';
const config = 'classes/cluster/lab/infra/config.yml';

/** The project with `file` replaced by the text, and the caret where its ‸ was. */
function typed(marked, { file = compute, ...options } = {}) {
  const lines = splitLines(marked.slice(0, marked.indexOf('‸')));
  const project = openProject(modelOf(new Map(lab).set(file, marked.replace('‸', ''))));
  return [project, { file, line: lines.length, column: lines.at(-1).length + 1, ...options }];
}

/** The caret at the first place where a file of the model has this text. */
function on(file, marked, options) {
  const text = lab.get(file).replace(marked.replace('‸', ''), () => marked);
  return typed(text, { file, ...options });
}

const below = (lines) => `classes:\n- system.kubernetes.pool.cluster\n- cluster.lab\nparameters:\n${lines}`;
const lineAt = ({ file, line }) => splitLines(lab.get(file))[line - 1].trim();

describe('hover', () => {
  it('gives a reference’s value on the chosen node, and where it is set', () => {
    const at = (node) => hoverAt(...on(init, '${_param:single_‸address}', { node }));
    expect(at('cmp02')).toMatchObject({
      title: '_param:single_address',
      summary: 'on cmp02',
      value: '172.20.1.102',
    });
    expect(at('ctl03').value).toBe('172.20.1.13');
    expect(at('cmp02').notes[0]).toBe('Set in nodes/_generated/cmp02.lab.example.yml, line 7.');
  });

  it('takes a node that includes the file where none is chosen, and says so where the chosen one does not', () => {
    const caret = '${_param:infra_config_‸address}';
    expect(hoverAt(...on(config, caret)).summary).toBe('on cfg01');
    expect(hoverAt(...on(config, caret, { node: 'cmp01' })).notes).toContain(
      'That node does not include this file.',
    );
  });

  it('resolves a nested reference from the inside', () => {
    const text = (marked) => below(`  n: node02\n  x: ${marked}`);
    expect(hoverAt(...typed(text('${_param:clu‸ster_${n}_hostname}'))).value).toBe('ctl02');
    expect(hoverAt(...typed(text('${_param:cluster_${‸n}_hostname}'))).value).toBe('node02');
  });

  it('tells a missing reference, and ignores an escaped one or one in a comment', () => {
    expect(hoverAt(...typed(below('  x: ${_param:no‸pe}'), { node: 'cmp01' })).summary).toBe(
      'is not set on cmp01.',
    );
    expect(hoverAt(...typed(below('  x: \\${_param:cluster‸_name}')))).toBeUndefined();
    expect(hoverAt(...typed(below('  x: 1 # ${_param:cluster‸_name}')))).toBeUndefined();
  });

  it('masks a secret until it is revealed, also inside other text', () => {
    const text = below('  u‸rl: token=${_param:etcd_initial_token}');
    expect(hoverAt(...typed(text)).value).toBe('token=••••••••');
    expect(hoverAt(...typed(text, { revealSecrets: true })).value).toBe('token=Zt7HcV3yQd5LoB9iSu4e');
  });

  it('gives a known key’s help, whatever its prefix', () => {
    const { title, notes } = hoverAt(
      ...typed(below('  docker:\n    host:\n      ~options:\n        b‸ip: 10.9.0.1/24')),
    );
    expect(title).toBe('docker:host:options:bip');
    expect(notes.join(' ')).toMatch(/bridge/i);
  });

  it('counts columns as an editor does, with a BOM and CRLF', () => {
    expect(hoverAt(...typed('\uFEFFclasses: [‸cluster.lab]\r\n')).span).toEqual({
      line: 1,
      column: 11,
      endColumn: 22,
    });
  });
});

describe('go to definition', () => {
  it('leads to the value that wins on the node', () => {
    const { place } = findDefinition(...on(compute, '${_param:kubelet_‸fail_on_swap}'));
    expect([place.file, lineAt(place)]).toEqual([init, 'kubelet_fail_on_swap: True']);
    const overridden = below('  _param:\n    cluster_name: other\n  x: ${_param:cluster_‸name}');
    expect(findDefinition(...typed(overridden)).place).toMatchObject({ file: compute, line: 6 });
  });

  it('finds a parameter that only another node has', () => {
    const { place } = findDefinition(
      ...typed(below('  x: ${_param:keepalived_vip_inter‸face}'), { node: 'cmp01' }),
    );
    expect(lineAt(place)).toBe('keepalived_vip_interface: ens4');
  });

  it('opens a class by its plain, relative or referenced name', () => {
    expect(findDefinition(...on(compute, '- cluster.l‸ab')).place.file).toBe('classes/cluster/lab/init.yml');
    expect(findDefinition(...typed('classes:\n- ..in‸fra.config')).place.file).toBe(config);
    expect(findDefinition(...on(config, '}.kubernetes.com‸pute')).place.file).toBe(compute);
    expect(findDefinition(...typed('classes:\n- cluster.no‸pe'))).toBeUndefined();
  });
});

describe('find references', () => {
  it('lists what sets a parameter, declarations included, and then what uses it', () => {
    const { title, hits } = findUses(...on(config, '    reclass_config_‸master:'));
    expect(title).toBe('_param:reclass_config_master');
    expect(hits.map((hit) => [hit.isDefinition, lineAt(hit).split(':')[0]])).toEqual([
      [true, 'reclass_config_master'],
      ...Array(4).fill([false, 'salt_master_host']),
    ]);
    const declared = findUses(...on(init, '${_param:single_‸address}')).hits;
    expect(declared.filter((hit) => hit.file === config && hit.isDefinition)).toHaveLength(3);
  });

  it('does not take a longer name for the one sought', () => {
    const { hits } = findUses(...typed(below('  a‸b: 1\n  abc: ${ab}\n  d: ${abc}')));
    expect(hits.map(({ line }) => line)).toEqual([5, 6]);
  });

  it('lists the files that include this one when the caret is on no name', () => {
    const { title, hits } = findUses(...on(compute, 'cla‸sses:'));
    expect(title).toBe('cluster.lab.kubernetes.compute');
    expect(hits.map(({ file }) => file.split('/').at(-1))).toEqual([
      'config.yml',
      'config.yml',
      'control.yml',
      ...['cmp01', 'cmp02', 'cmp03', 'spare-example'].map((name) => `${name}.lab.example.yml`),
    ]);
  });
});

describe('completion', () => {
  const offered = (marked, label) =>
    completeAt(...typed(marked))?.completions.find((each) => each.label === label);

  it('offers parameters with their values, and closes the reference where it is open', () => {
    expect(offered(below('  x: ${_param:cl‸'), 'cluster_name')).toMatchObject({
      insert: 'cluster_name}',
      detail: 'lab',
    });
    expect(offered(below('  x: ${_param:cl‸uster}'), 'cluster_name').insert).toBe('cluster_name');
    expect(completeAt(...typed(below('  x: ${_param:cl‸uster}'))).span).toEqual({
      line: 5,
      column: 15,
      endColumn: 22,
    });
    expect(offered(below('  x: ${‸'), '_param')).toMatchObject({ insert: '_param:', continues: true });
    expect(offered(below('  x: ${_param:‸'), 'etcd_initial_token').detail).toBe('••••••••');
  });

  it('answers about the line as it was when asked, whatever has been typed since', () => {
    const [project, caret] = typed(below('  x: ${‸_param:cluster'));
    const { span, completions } = completeAt(project, { ...caret, lineText: '  x: ${' });
    expect(span.endColumn).toBe(caret.column);
    expect(completions.find(({ label }) => label === '_param').insert).toBe('_param:');
  });

  it('offers class names in class lists alone', () => {
    expect(offered('classes:\n- system.et‸', 'system.etcd.server.cluster').kind).toBe('class');
    expect(offered('classes:\n  - cluster.lab\n  - ‸', 'cluster.lab.infra')).toBeDefined();
    expect(offered('classes:\n- ‸', 'cluster.lab.kubernetes.compute')).toBeUndefined();
    expect(completeAt(...typed(below('  list:\n  - ‸')))).toBeUndefined();
  });

  it('offers known keys by indentation, in a file that does not parse yet', () => {
    const text = below('  kubernetes:\n    pool:\n      enabled: true\n      kubelet:\n        address: x\n');
    expect(offered(`${text}        fail‸`, 'fail_on_swap')).toMatchObject({
      insert: 'fail_on_swap: ',
      detail: 'boolean',
    });
    expect(offered(`${text}      ‸`, 'fail_on_swap')).toBeUndefined();
    expect(offered(`${text}      ‸`, 'verbosity')).toBeDefined();
    expect(offered('par‸', 'parameters').insert).toBe('parameters:');
  });

  it('offers a key’s choices, and nothing in a comment or a block of text', () => {
    expect(
      offered(below('  linux:\n    network:\n      interface:\n        ens9:\n          proto: ‸'), 'dhcp'),
    ).toBeDefined();
    expect(completeAt(...typed(below('  # ${_param:‸')))).toBeUndefined();
    expect(completeAt(...typed(below('  text: |\n    wor‸')))).toBeUndefined();
  });
});
