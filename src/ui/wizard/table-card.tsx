import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/button';
import { Field } from '../controls/field';
import { TextArea } from '../controls/inputs';
import { Card } from '../controls/layout';
import { csvDropProps, CsvFileButton, type CsvReceiver } from '../nodes/csv-file';
import styles from './wizard.module.css';

interface TableCardProps {
  /** Undefined while the cluster does not start from a table. */
  readonly text: string | undefined;
  readonly onChange: (text: string | undefined) => void;
}

/** The site's own list of machines, from a file or pasted. */
export function TableCard({ text, onChange }: TableCardProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  function change(next: string | undefined): void {
    setFailure(undefined);
    onChange(next);
  }
  const receiver: CsvReceiver = {
    onRead: change,
    onFailure(message) {
      onChange(text ?? '');
      setFailure(message);
    },
  };

  const actions = (
    <>
      {text === undefined ? (
        <Button onClick={() => change('')}>Paste cells</Button>
      ) : (
        <Button icon={X} onClick={() => change(undefined)}>
          Remove the table
        </Button>
      )}
      <CsvFileButton {...receiver} />
    </>
  );
  return (
    <div {...csvDropProps(receiver)}>
      <Card
        title="From a spreadsheet"
        description="Optional. It gives the nodes, racks and subnets."
        actions={actions}
      >
        {text !== undefined && (
          <Field
            stacked
            label="Table"
            help="Only the hostname is needed. NetBox’s device export is read as it is."
            error={failure}
          >
            {(tied) => (
              <TextArea
                mono
                className={styles.table}
                wrap="off"
                placeholder={
                  'hostname,role,rack,control_address,control_gateway\nctl01,control,r1,10.20.1.11/24,10.20.1.1'
                }
                value={text}
                onChange={({ target }) => change(target.value)}
                {...tied}
              />
            )}
          </Field>
        )}
      </Card>
    </div>
  );
}
