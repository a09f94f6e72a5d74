import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useQuery } from '../../store/use-query';
import type { Job } from '../../targets/operations';
import { IconButton } from '../controls/button';
import { copyText } from '../controls/copy-text';
import { Checkbox } from '../controls/inputs';
import { Card, Screen } from '../controls/layout';
import { NodePicker } from '../controls/node-picker';
import { Notice } from '../controls/notice';
import { Loading } from '../controls/states';
import { hostnameOf } from '../controls/words';
import { navigate, useRoute } from '../route/route';
import { NextVersion } from './next-version';
import styles from './operations.module.css';

function Command({ title, command }: Pick<Job, 'title' | 'command'>): ReactNode {
  const copy = (): void => copyText(command, 'Copied the command.', 'Select the command instead.');
  return (
    <div className={styles.command}>
      <code>{command}</code>
      <IconButton icon={Copy} size="small" label={`Copy the command: ${title}`} onClick={copy} />
    </div>
  );
}

export default function OperationsScreen(): ReactNode {
  const node = useRoute((route) => route.node);
  const { data, error } = useQuery('operations', { node }, { keepPrevious: true });
  const [onlyChecks, setOnlyChecks] = useState(false);
  const picker = data?.node && (
    <NodePicker
      label="Node to remove"
      hostname={hostnameOf(data.node)}
      onPick={(node) => navigate({ node })}
    />
  );
  const checks = (
    <Checkbox checked={onlyChecks} onChange={(event) => setOnlyChecks(event.target.checked)}>
      Only check, and change nothing
    </Checkbox>
  );
  return (
    <Screen section="operations" actions={checks}>
      {error && <Notice tone="error">{error}</Notice>}
      {!data && !error && <Loading />}
      {data?.jobs.map(({ id, title, description, command }) => (
        <Card key={id} title={title} description={description} actions={id === 'remove' && picker}>
          {id === 'upgrade' && <NextVersion key={data.versions.current} {...data.versions} />}
          <Command title={title} command={onlyChecks ? `${command} --check --diff` : command} />
        </Card>
      ))}
    </Screen>
  );
}
