import { describe, expect, it } from 'vitest';
import { modelOf } from '../../project/model';
import { openProject } from '../../targets/all-targets';
import { asRepository, labModel } from '../../test-support/lab-model';
import { toPlain } from '../../test-support/to-plain';
import { parseYaml } from '../../yaml/parse';
import { printFlow } from '../../yaml/print';
import { dig } from '../../yaml/value';
import { nodeView, pillarPathAt } from './node-view';

const lab = labModel();
const project = openProject(modelOf(lab));
const view = (request) => nodeView(project, { views: ['pillar'], ...request });

describe('a node’s view', () => {
  it('is of the chosen node, or else the scope’s, or else the role’s', () => {
    const scope = { kind: 'role', role: 'master' };
    expect(view({ node: 'cmp02', scope, role: 'control' }).node.hostname).toBe('cmp02');
    expect(view({ node: 'gone', scope, role: 'control' }).node.hostname).toBe('cfg01');
    expect(view({ scope: { kind: 'cluster' }, role: 'compute' }).node.hostname).toBe('cmp01');
    expect(nodeView(openProject(modelOf(new Map())), { views: ['pillar'] })).toBeNull();
  });

  it('is the first that the node has, and has no content where it has none of them', () => {
    expect(view({ node: 'cmp01', views: ['/etc/default/etcd', '/etc/cni/', 'pillar'] }).name).toMatch(
      /^\/etc\/cni\/.*calico/,
    );
    expect(view({ node: 'cfg01', views: ['/etc/default/kubelet'] })).toMatchObject({
      name: '/etc/default/kubelet',
      content: undefined,
    });
  });

  it('prints a pillar that reads back, with the key of each line', () => {
    const node = 'ctl01.lab.example';
    const { text, focusLine } = view({
      node,
      revealSecrets: true,
      focus: ['kubernetes', 'pool', 'nope'],
    }).content;
    const pillar = project.resolve(node).parameters;
    expect(toPlain(parseYaml(text).value)).toEqual(toPlain(pillar));
    expect(pillarPathAt(project, { node, line: focusLine })).toEqual(['kubernetes', 'pool']);
    text
      .trimEnd()
      .split('\n')
      .forEach((line, index) => {
        const path = pillarPathAt(project, { node, line: index + 1 });
        const ending = line.endsWith(':') ? `${path.at(-1)}:` : printFlow(dig(pillar, ...path));
        expect(line.slice(-ending.length)).toBe(ending);
      });
  });

  it('shows no secret in any view until it is revealed', () => {
    const all = (revealSecrets) =>
      view({ node: 'ctl01' })
        .names.map((name) => view({ node: 'ctl01', views: [name], revealSecrets }).content.text)
        .join();
    const secrets = /vN3qLx8TzR5mKc2WdY7h|Gs6PbJ4nXe9UaF2rMw8k|Zt7HcV3yQd5LoB9iSu4e/;
    expect(all(true)).toMatch(secrets);
    expect(all(false)).not.toMatch(secrets);
  });

  it('renders for another formula, and still says what was detected', () => {
    const kubelet = (choices) => view({ node: 'cmp01', views: ['/etc/default/kubelet'], choices }).content;
    const chosen = kubelet({ formula: '2018.02', kubernetesVersion: '1.7' });
    expect(chosen.options.map(({ choices }) => choices[0].label)).toEqual([
      '2017.09 (detected)',
      '1.8 (detected)',
    ]);
    expect(kubelet({ formula: '2018.02' }).text).toContain('--fail-swap-on');
    expect(chosen.text).not.toContain('--fail-swap-on');
  });

  it('says when it rests on the stand-in layer', () => {
    expect(view({}).standIns).toEqual([]);
    expect(nodeView(openProject(modelOf(asRepository(lab))), { views: ['pillar'] }).standIns).toContain(
      'system',
    );
  });
});
