import type { ReactNode } from 'react';
import { rackNameProblem } from '../../edit/names';
import { parseCidr } from '../../net/subnet';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import { capitalised, countOf } from '../controls/words';
import { FormDialog, type FormField, type FormText } from '../forms/form-dialog';

export const rackNameField: FormField = {
  id: 'name',
  label: 'Name',
  help: 'Such as r2. It names the rack’s class, and is the zone of its nodes.',
  problem: rackNameProblem,
};

interface NewRackDialogProps {
  readonly nodes: readonly string[];
  readonly onAdded?: (name: string) => void;
  readonly onClose: () => void;
}

export function NewRackDialog({ nodes, onAdded, onClose }: NewRackDialogProps): ReactNode {
  const { data: next } = useQuery('nextRack', undefined);
  if (!next) return null;
  const fields: FormField[] = [
    { ...rackNameField, initial: next.name },
    ...next.networks.map(({ name, own, suggested }, index) => ({
      id: `subnet${index}`,
      label: `${capitalised(name)} subnet`,
      help: `Leave it empty to share the cluster’s own, ${own}.`,
      initial: suggested,
      problem: (text: string) =>
        text === '' || parseCidr(text) ? undefined : `Type a subnet such as ${own}.`,
    })),
  ];
  const add = async (text: FormText): ReturnType<typeof runChange> => {
    const typed = next.networks.map(({ name }, index) => [name, { subnet: text(`subnet${index}`) }] as const);
    const segments = Object.fromEntries(typed.filter(([, { subnet }]) => subnet));
    const outcome = await runChange('addRack', { name: text('name'), segments, nodes });
    if (outcome.ok) onAdded?.(text('name'));
    return outcome;
  };
  return (
    <FormDialog
      title="New rack"
      description={
        nodes.length > 0
          ? `With the ${countOf(nodes.length, 'selected node')} in it, at addresses in its subnets.`
          : 'You can set its gateways and VLANs afterwards.'
      }
      submitLabel="Add rack"
      fields={fields}
      onSubmit={add}
      onClose={onClose}
    />
  );
}
