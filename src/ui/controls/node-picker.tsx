import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../store/use-query';
import { nodeEntry } from '../route/palette-entries';
import { Picker, PickerList } from './picker';

interface NodePickerProps {
  readonly label: string;
  readonly hostname: string | undefined;
  readonly onPick: (name: string) => void;
}

function NodeList({ onPick, onClose }: Pick<NodePickerProps, 'onPick'> & { onClose: () => void }): ReactNode {
  const { data: nodes } = useQuery('nodeList', undefined);
  const entries = nodes?.map((node) => ({
    ...nodeEntry(node),
    ...(node.source === 'example' && { detail: 'Example' }),
    run: () => onPick(node.name),
  }));
  return <PickerList noun="node" entries={entries} onClose={onClose} />;
}

export function NodePicker({ label, hostname, onPick }: NodePickerProps): ReactNode {
  return (
    <Picker label={label} value={hostname ?? '…'} icon={Server}>
      {(close) => <NodeList onPick={onPick} onClose={close} />}
    </Picker>
  );
}
