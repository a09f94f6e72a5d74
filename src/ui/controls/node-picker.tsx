import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '../../spec/cluster-node';
import { useQuery } from '../../store/use-query';
import type { Presentation } from '../../targets/presentation';
import { usePresentation } from '../route/presented';
import { Picker, PickerList, type PickerProps } from './picker';
import { capitalised } from './words';

export function roleName(role: Role, { master = 'Other' }: Presentation): string {
  return role === 'master' ? master : capitalised(role);
}

function NodeList({ onPick }: Pick<NodePickerProps, 'onPick'>): ReactNode {
  const presentation = usePresentation();
  const entries = useQuery('nodeList', undefined).data?.map(({ name, role, source }) => ({
    label: name,
    detail: source === 'example' ? 'Example' : roleName(role, presentation),
  }));
  return <PickerList noun="node" entries={entries} onPick={onPick} />;
}

interface NodePickerProps extends Pick<PickerProps, 'label' | 'onPick' | 'prepare'> {
  readonly hostname: string | undefined;
}

export function NodePicker({ hostname = '…', ...rest }: NodePickerProps): ReactNode {
  return <Picker value={hostname} icon={Server} list={NodeList} {...rest} />;
}
