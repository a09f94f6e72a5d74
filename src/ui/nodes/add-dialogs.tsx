import type { ReactNode } from 'react';
import { hostnameProblem } from '../../edit/names';
import type { NodeSeries } from '../../edit/nodes/add-many';
import type { KubeletRole } from '../../edit/nodes/allocate';
import { isAddress } from '../../net/address';
import { parseRanges } from '../../net/ranges';
import type { NodeAddresses } from '../../project/node-addresses';
import { runChange } from '../../store/run-change';
import { useQuery } from '../../store/use-query';
import type { NodeTable } from '../../views/node-table';
import { Notice } from '../controls/notice';
import { capitalised } from '../controls/words';
import { FormDialog, type FormField, type FormText } from '../forms/form-dialog';
import { usePresentation } from '../route/presented';
import { groupField, rackField, runningField } from './shared-fields';

interface AddDialogProps {
  readonly role: KubeletRole;
  readonly table: NodeTable;
  readonly onClose: () => void;
}

function typedByNetwork({ networks }: NodeTable, text: FormText): Record<string, string> {
  return Object.fromEntries(
    networks.map(({ name }) => [name, text(`on_${name}`)] as const).filter(([, typed]) => typed),
  );
}

const placeOf = ({ racks }: NodeTable, subnet: string): string =>
  racks.length > 0 ? 'the rack’s subnet' : subnet;

const addressesText = (addresses: NodeAddresses): string =>
  Object.entries(addresses)
    .map((pair) => pair.join(' '))
    .join(', ');

function NextAddresses({
  isShown,
  ...place
}: {
  role: KubeletRole;
  rack?: string;
  isShown: boolean;
}): ReactNode {
  const { data } = useQuery('nextNode', place, { keepPrevious: true });
  if (data?.refusal) return <Notice tone="warning">{data.refusal.message}</Notice>;
  return isShown && data?.value && <Notice>Next free: {addressesText(data.value.addresses)}</Notice>;
}

export function AddNodeDialog({ role, table, onClose }: AddDialogProps): ReactNode {
  const presentation = usePresentation();
  const { data: next } = useQuery('nextNode', { role, rack: table.rows.at(-1)?.rack });
  if (!next) return null;
  const fields: FormField[] = [
    {
      id: 'hostname',
      label: 'Hostname',
      help: 'Without the domain.',
      initial: next.value?.hostname,
      problem: hostnameProblem,
    },
    ...rackField(table),
    ...table.networks.map(({ name, subnet }) => ({
      id: `on_${name}`,
      label: `${capitalised(name)} address`,
      help: `In ${placeOf(table, subnet)}.`,
      // In a rack they depend on a choice that is yet to be made.
      ...(table.racks.length > 0
        ? { placeholder: 'the next free one' }
        : { initial: next.value?.addresses[name] }),
      problem: (text: string) =>
        text === '' || isAddress(text) ? undefined : `Type an address in ${placeOf(table, subnet)}.`,
    })),
    ...(role === 'compute' ? groupField(table.groups) : runningField(presentation)),
  ];
  const add = (text: FormText): ReturnType<typeof runChange> => {
    const node = {
      hostname: text('hostname'),
      addresses: typedByNetwork(table, text),
      group: text('group') || undefined,
      rack: text('rack') || undefined,
    };
    return runChange('addNodes', { role, nodes: [node], isRunning: text('running') === 'yes' });
  };
  return (
    <FormDialog
      title={`Add a ${role} node`}
      description={
        role === 'control'
          ? presentation.words.controlAdded
          : 'It takes the next free name and addresses, unless you type others.'
      }
      submitLabel="Add node"
      fields={fields}
      onSubmit={add}
      showsNotes={role === 'control'}
      onClose={onClose}
    >
      {(text) => (
        <NextAddresses role={role} rack={text('rack') || undefined} isShown={table.racks.length > 0} />
      )}
    </FormDialog>
  );
}

function SeriesPreview({ series }: { readonly series: NodeSeries }): ReactNode {
  const { data } = useQuery('seriesEnds', series, { keepPrevious: true });
  if (!data) return null;
  if (data.refusal) return <Notice tone="warning">{data.refusal.message}</Notice>;
  return (
    <Notice>
      {data.value.map(({ hostname, addresses }, index) => (
        <p key={hostname}>
          {index === 0 ? 'First' : 'Last'}: <strong>{hostname}</strong>, {addressesText(addresses)}
        </p>
      ))}
    </Notice>
  );
}

const wholeNumber = (text: string): string | undefined =>
  /^\d{1,9}$/.test(text) ? undefined : 'Type a whole number.';

export function AddManyDialog({ role, table, onClose }: AddDialogProps): ReactNode {
  const { data: next } = useQuery('nextNode', { role, rack: table.rows.at(-1)?.rack });
  if (!next) return null;
  const [, name = 'cmp', digits = '01'] = /^(.*?)(\d+)$/.exec(next.value?.hostname ?? '') ?? [];
  const fields: FormField[] = [
    {
      id: 'pattern',
      label: 'Name pattern',
      help: 'Each # stands for a digit: cmp### gives cmp001.',
      initial: name + '#'.repeat(digits.length),
    },
    {
      id: 'start',
      label: 'First number',
      help: 'The number in the first name.',
      initial: String(Number(digits)),
      problem: wholeNumber,
    },
    {
      id: 'count',
      label: 'Number of nodes',
      help: 'How many to add.',
      initial: '10',
      problem: wholeNumber,
    },
    ...rackField(table),
    ...table.networks.map(({ name, subnet }) => ({
      id: `on_${name}`,
      label: `${capitalised(name)} addresses`,
      help: `A first address or a range a-b, in ${placeOf(table, subnet)}.`,
      placeholder: 'the next free ones',
      problem: (text: string) =>
        text === '' || parseRanges(text) ? undefined : 'Type an address, or two with - between them.',
    })),
    ...groupField(table.groups),
  ];
  const seriesOf = (text: FormText): NodeSeries => ({
    role,
    pattern: text('pattern'),
    start: Number(text('start')),
    count: Number(text('count')),
    ranges: typedByNetwork(table, text),
    group: text('group') || undefined,
    rack: text('rack') || undefined,
  });
  return (
    <FormDialog
      title={`Add many ${role} nodes`}
      description="Addresses that are taken are skipped."
      submitLabel="Add nodes"
      fields={fields}
      onSubmit={(text) => runChange('addNodeSeries', seriesOf(text))}
      onClose={onClose}
    >
      {(text) => <SeriesPreview series={seriesOf(text)} />}
    </FormDialog>
  );
}
