import { describe, expect, it } from 'vitest';
import { modelOf } from '../project/model';
import { openProject } from '../targets/all-targets';
import { classRows } from './class-rows';
import { why } from './why';

const project = openProject(
  modelOf(
    new Map([
      [
        'classes/base.yml',
        'parameters:\n  port: 1\n  list: [a]\n  db_password: first-secret\n  x: ${y}\n  y: ${x}\n',
      ],
      [
        'classes/site.yml',
        'classes: [base]\nparameters:\n  port: ${_param:port}\n  list: [b]\n  eth0: ${_param:nic}\n',
      ],
      [
        'nodes/n.yml',
        'classes: [site, base, nope]\nparameters:\n  db_password: other-secret\n  _param:\n    port: 2\n    nic: {mtu: 9000}\n',
      ],
    ]),
  ),
);
const whyOf = (...path) => why(project, { node: 'n', path });
const told = ({ sources }) =>
  sources.map(({ fate, place, written }) => `${fate} ${place.file}:${place.line} ${written}`);

describe('why a key has its value', () => {
  it('lists its places in merge order, and follows the winner’s references', () => {
    const answer = whyOf('port');
    expect(answer.value).toBe('2');
    expect(told(answer)).toEqual([
      'overridden classes/base.yml:2 1',
      'wins classes/site.yml:3 ${_param:port}',
    ]);
    expect(answer.references.map(told)).toEqual([['wins nodes/n.yml:5 2']]);
  });

  it('shows the parts of a list, and a parent given by reference', () => {
    expect(told(whyOf('list'))).toEqual(['merged classes/base.yml:3 - a', 'merged classes/site.yml:4 - b']);
    expect(whyOf('eth0', 'mtu').sources).toMatchObject([
      { place: { line: 6 }, note: 'brought in by eth0 at site.yml:5' },
    ]);
  });

  it('masks overridden secrets too, and ends at a cycle', () => {
    expect(JSON.stringify(whyOf('db_password'))).not.toContain('-secret');
    expect(whyOf('x').references).toMatchObject([{ path: ['y'], references: [] }]);
  });
});

it('numbers a node’s classes in merge order', () => {
  expect(
    classRows(project, { node: 'n' }).map(({ depth, name, step, status }) => [depth, name, step ?? status]),
  ).toEqual([
    [0, 'n', 3],
    [1, 'site', 2],
    [2, 'base', 1],
    [1, 'base', 'repeated'],
    [1, 'nope', 'missing'],
  ]);
});
