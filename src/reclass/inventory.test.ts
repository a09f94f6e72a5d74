import { describe, expect, test } from 'vitest';
import { hasRealReclass } from '../test-support/real-reclass';
import { toPlain } from '../test-support/to-plain';
import { dig } from '../yaml/value';
import { faultLines, inventoryOf, nodeWith } from './test-support/inventories';
import { realNodes } from './test-support/real-nodes';

describe('a broken model', () => {
  test('gives every fault with its line, and the rest of the pillar', () => {
    const node = inventoryOf({
      'nodes/n.yml':
        'classes:\n- base\n- ghost\nparameters:\n  pkgs: vim\n  url: http://${host}:${port}\n  again: ${url}\n',
      'classes/base.yml': 'parameters:\n  port: 80\n  pkgs: [git]\n  a: ${b}\n  b: ${a}\n',
    }).resolve('n');
    expect(faultLines(node).sort()).toEqual([
      'classes/base.yml:5: References go round in a circle: a → b → a.',
      'nodes/n.yml:3: The class ghost does not exist.',
      'nodes/n.yml:5: pkgs is a list in classes/base.yml, and text cannot be merged over it. Write ~pkgs to replace it.',
      'nodes/n.yml:6: url refers to ${host}, which is not defined.',
    ]);
    expect(toPlain(node.parameters)).toMatchObject({ port: 80, pkgs: ['git'], url: 'http://${host}:80' });
    expect(node.faults).toContainEqual(
      expect.objectContaining({ kind: 'missing-reference', path: ['url'], subject: 'host' }),
    );
  });

  test('keeps what can be read of a file with a syntax error', () => {
    const { node } = nodeWith('a: 1\nb: [2\nc: 3');
    expect(node.faults.map(({ kind }) => kind)).toEqual(['syntax']);
    expect(toPlain(node.parameters)).toMatchObject({ a: 1, c: 3 });
  });

  test('blames only the nodes that lack a parameter, each at its own line', () => {
    const inventory = inventoryOf({
      'classes/base.yml': 'parameters:\n  ip: ${address}\n',
      'nodes/good.yml': 'classes: [base]\nparameters: {address: x}\n',
      'nodes/bad.yml': 'classes: [base, ghost]\n',
      'nodes/worse.yml': '\nclasses: [base, ghost]\n',
    });
    const places = (name) => inventory.resolve(name).faults.map(({ file, line }) => `${file}:${line}`);
    expect(['bad', 'good', 'worse'].map(places)).toEqual([
      ['nodes/bad.yml:1', 'classes/base.yml:2'],
      [],
      ['nodes/worse.yml:2', 'classes/base.yml:2'],
    ]);
  });
});

describe('the bugs of reclass that are not copied', () => {
  const [alias, db] = ['alias: "${db}"', 'db: {port: "${number}"}'];
  const throughAlias = (number) => ['read: "<${alias:port}>"', alias, db, `number: ${number}`];
  const ours = (files) => {
    const { faults, parameters } = inventoryOf(files).resolve('n');
    return faults.length > 0 ? 'refused' : toPlain(dig(parameters, 'read'));
  };
  const theirs = (...models) =>
    realNodes(models.map(Object.entries)).map(({ n }) =>
      n.json ? JSON.parse(n.json).at(-1).read : 'refused',
    );
  const nodeOf = (entries) => ({ 'nodes/n.yml': `parameters: {${entries.join(', ')}}` });

  test('a reference reads through one that is defined later, and may so close a circle', () => {
    expect(['5', '"${read}"'].map((number) => ours(nodeOf(throughAlias(number))))).toEqual([
      '<5>',
      'refused',
    ]);
  });

  test.runIf(hasRealReclass())('reclass leaves that unresolved, unless the keys are in another order', () => {
    const orders = [throughAlias('5'), throughAlias('"${read}"'), throughAlias('5').toReversed()];
    expect(theirs(...orders.map(nodeOf))).toEqual(['<${number}>', '<${number}>', '<5>']);
  });

  const asking = (exported) => ({
    ...nodeOf(['read: "$[ exports:port ]"', 'number: asker']),
    'nodes/peer.yml': `exports: {port: "${exported}"}\nparameters: {${alias}, ${db}, number: peer}`,
  });

  test("an export that reads through a reference has its own node's value", () => {
    expect(ours(asking('${alias:port}'))).toEqual({ peer: 'peer' });
  });

  test.runIf(hasRealReclass())("reclass gives such an export the asking node's value", () => {
    expect(theirs(asking('${db:port}'), asking('${alias:port}'))).toEqual([
      { peer: 'peer' },
      { peer: 'asker' },
    ]);
  });

  test('a class name uses the last value of a parameter that is set twice', () => {
    const node = inventoryOf({
      'nodes/n.yml': 'classes: [first, second, "os.${os}"]',
      'classes/first.yml': 'parameters: {os: debian}',
      'classes/second.yml': 'parameters: {os: alpine}',
      'classes/os/alpine.yml': '',
    }).resolve('n');
    expect([node.faults, node.mergeOrder.at(-2)]).toEqual([[], 'classes/os/alpine.yml']);
  });

  test('a tab beside a reference stays a tab', () => {
    expect(dig(nodeWith('a: 1\nb: "\\t${a}"').node.parameters, 'b')).toBe('\t1');
  });
});

test('as in reclass, merging onto a mapping that is defined later changes its unresolved entries', () => {
  const classes = (order) => ({ a: `parameters: {${order}}`, b: 'parameters: {source: {k: "${one}"}}' });
  const [copy, source] = ['copy: "${source}", one: 1', 'source: {k: 0}'];
  const sourceAfter = (order) => dig(nodeWith('copy: {k: 2}', classes(order)).node.parameters, 'source', 'k');
  expect([sourceAfter(`${copy}, ${source}`), sourceAfter(`${source}, ${copy}`)]).toEqual([2, 1]);
});

test('as in reclass, a merge reads the prefixed keys that an already resolved reference brought in', () => {
  const base = 'parameters: {~raw: {~k: 1}, source: {inner: "${raw}"}, copy: "${source}"}';
  const { parameters } = nodeWith('copy: {x: 2}', { base }).node;
  expect(toPlain(parameters)).toMatchObject({ raw: { '~k': 1 }, copy: { inner: { k: 1 }, x: 2 } });
});

test("as in reclass, one +AllEnvs makes all of a node's queries fail on another environment's exports", () => {
  const faultsWith = (other) =>
    faultLines(
      inventoryOf({
        'nodes/n.yml': `parameters: {a: "$[ exports:broken ]", b: "$[ ${other} ]"}`,
        'nodes/peer.yml': 'environment: lab\nexports: {broken: "${nowhere}", sound: 1}',
      }).resolve('n'),
    );
  expect(faultsWith('exports:sound')).toEqual([]);
  expect(faultsWith('+AllEnvs exports:sound')).toEqual([
    expect.stringMatching(/^nodes\/peer.yml:2: .*nowhere/),
  ]);
});

describe('sharing', () => {
  const many = Array.from({ length: 100 }, (_, index) => `    p${index}: ${index}\n`).join('');
  const files = {
    'classes/base.yml': `parameters:\n  _param:\n${many}  same: {a: "\${_param:p1}"}\n  own: {a: "\${_param:ip}"}\n`,
    'classes/other.yml': '',
    'nodes/a.yml': 'classes: [base]\nparameters: {_param: {ip: 1, p7: null}}',
    'nodes/b.yml': 'classes: [base]\nparameters: {_param: {ip: 2}}',
  };

  test('what does not depend on the node is one object', () => {
    const inventory = inventoryOf(files);
    const [a, b] = ['a', 'b'].map((name) => inventory.resolve(name).parameters);
    expect(dig(a, 'same')).toBe(dig(b, 'same'));
    expect([a, b].map((pillar) => dig(pillar, 'own', 'a'))).toEqual([1, 2]);
  });

  test("a node's large mapping behaves as any Map", () => {
    const params = dig(inventoryOf(files).resolve('a').parameters, '_param');
    const expected = [...Array.from({ length: 100 }, (_, i) => [`p${i}`, i === 7 ? null : i]), ['ip', 1]];
    const visited = [];
    params.forEach((value, key) => visited.push([key, value]));
    expect([[...params], [...new Map(params)], visited]).toEqual([expected, expected, expected]);
    expect([[...params.keys()], [...params.values()]]).toEqual(
      [0, 1].map((side) => expected.map((entry) => entry[side])),
    );
    expect([params.size, params.get('p7'), params.has('ip'), params.has('x')]).toEqual([
      101,
      null,
      true,
      false,
    ]);
  });

  test('an edit keeps the nodes that it does not reach', () => {
    const before = inventoryOf(files);
    const [a, b] = [before.resolve('a'), before.resolve('b')];
    const after = inventoryOf(
      { ...files, 'classes/other.yml': '#', 'nodes/b.yml': `${files['nodes/b.yml']}\n` },
      before,
    );
    expect(after.resolve('a')).toBe(a);
    expect(after.resolve('b')).not.toBe(b);
  });

  test('a query sees an edit to another node', () => {
    const asking = {
      'nodes/a.yml': 'parameters: {ips: "$[ exports:ip ]"}',
      'nodes/b.yml': 'exports: {ip: 1}',
    };
    const before = inventoryOf(asking);
    const after = inventoryOf({ ...asking, 'nodes/b.yml': 'exports: {ip: 2}' }, before);
    expect([before, after].map((one) => dig(one.resolve('a').parameters, 'ips', 'b'))).toEqual([1, 2]);
  });

  test('a class name may use the name of the node', () => {
    const node = 'classes: ["host.${_reclass_:name:short}"]';
    const inventory = inventoryOf({
      'nodes/a.lab.yml': node,
      'nodes/b.lab.yml': node,
      'classes/host/a.yml': '',
      'classes/host/b.yml': '',
    });
    expect(inventory.nodeNames.map((name) => inventory.resolve(name).mergeOrder[0])).toEqual([
      'classes/host/a.yml',
      'classes/host/b.yml',
    ]);
  });

  test('a node without a file resolves from a text', () => {
    const node = inventoryOf(files).resolveText('c', 'classes: [base]\nparameters: {_param: {ip: 3}}');
    expect([node.faults, dig(node.parameters, 'own', 'a')]).toEqual([[], 3]);
  });
});
