import type { Draft } from '../../../edit/draft';
import type { Form, Section } from '../../../edit/fields/form';
import { writeField } from '../../../edit/fields/write-field';
import type { Project } from '../../../project/project';
import { wholeCluster } from '../../../spec/setting';
import { installedEngines } from '../charts/chart-entries';
import { firstPillar } from '../charts/cluster-nodes';
import { usualEncapsulation } from '../charts/set-engine';
import { fieldAt, keysAt, valueIn } from './field-at';

const isOn = (project: Project): boolean => valueIn(project, wholeCluster, 'bgp:enabled') === true;

/** Without the switches' routes, only a tunnel takes the pods' packets past a router. */
function followEncapsulation(draft: Draft): void {
  const { project } = draft;
  const [part] = installedEngines(firstPillar(project));
  if (!part?.bgp || (!isOn(project) && !isOn(draft.before))) return;
  const name = `charts:${part.engine.id}:encapsulation`;
  if ((valueIn(project, wholeCluster, name) === 'none') === isOn(project)) return;
  const wanted = usualEncapsulation(part, project);
  writeField(draft, wholeCluster, keysAt(name), wanted);
  draft.note(`${part.engine.label}’s encapsulation is now ${wanted}.`);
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
        settings: [{ ...fieldAt('bgp:enabled'), settle: followEncapsulation }, ...peering],
      },
    ];
  }
  if (scope.kind === 'rack' && peering.length > 0)
    return [{ id: 'bgp', title: `Peering in rack ${scope.rack}`, settings: peering }];
  return notice('Turn it on for the whole cluster. Each rack can then have its own numbers and peers.');
};
