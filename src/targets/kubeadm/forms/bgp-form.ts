import type { Draft } from '../../../edit/draft';
import type { Form, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import { wholeCluster } from '../../../spec/setting';
import { installedEngines } from '../charts/chart-entries';
import { firstPillar } from '../charts/cluster-nodes';
import { fieldAt, keysAt, valueIn } from './field-at';

const isOn = (project: Project): boolean => valueIn(project, wholeCluster, 'bgp:enabled') === true;

function dropEncapsulation(draft: Draft): void {
  const { project } = draft;
  const [part] = installedEngines(firstPillar(project));
  if (!part || !isOn(project)) return;
  const { id, label } = part.engine;
  if (valueIn(project, wholeCluster, `charts:${id}:encapsulation`) === 'none') return;
  writeField(draft, wholeCluster, keysAt(`charts:${id}:encapsulation`), 'none');
  draft.note(`${label}’s encapsulation is now none.`);
}

const notice = (description: string): Section[] => [
  { id: 'bgp', title: 'Peering', description, settings: [] },
];

export const bgpForm: Form = (project, scope) => {
  const [part] = installedEngines(firstPillar(project));
  if (!part?.bgp && !isOn(project))
    return notice('This needs Calico or Cilium. Choose one under Network engine.');
  const peering = isOn(project) ? ['as', 'peerAs', 'peers'].map((name) => fieldAt(`bgp:${name}`)) : [];
  if (scope.kind === 'cluster') {
    const byRack =
      project.racks.length > 0 ? ' Choose a rack above to give it its own numbers and peers.' : '';
    return [
      {
        id: 'bgp',
        title: 'Peering',
        description: `Each switch must accept sessions from its nodes, and pass their routes on.${byRack}`,
        settings: [{ ...fieldAt('bgp:enabled'), settle: dropEncapsulation }, ...peering],
      },
    ];
  }
  if (scope.kind === 'rack' && peering.length > 0)
    return [{ id: 'bgp', title: `Peering in rack ${scope.rack}`, settings: peering }];
  return notice('Turn it on for the whole cluster. Each rack can then have its own numbers and peers.');
};
