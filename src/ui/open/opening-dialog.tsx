import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { SearchInput } from '../controls/inputs';
import { Badge, Notice } from '../controls/notice';
import { cancelOpening, type Opening } from './opening';
import styles from './opening.module.css';

const searchFrom = 9;

const questions = {
  model: {
    title: 'Choose a model',
    description: 'There is more than one here. The others stay in the download as they are.',
  },
  cluster: {
    title: 'Choose a cluster',
    description: 'The forms show one at a time. All stay in the model, and you can switch later.',
  },
  layer: {
    title: 'These are shared classes, not a model',
    description: 'They hold no cluster and no node. A model that lacks them can resolve with them.',
  },
};

type Stopped = Exclude<Opening, { step: 'reading' }>;

function Chooser({ question, choices, choose }: Extract<Opening, { step: 'choosing' }>): ReactNode {
  const noun = question === 'cluster' ? 'cluster' : 'model';
  const [search, setSearch] = useState('');
  const shown = [...choices.entries()].filter(([, { name }]) =>
    name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <Dialog size="small" {...questions[question]} onClose={cancelOpening}>
      {choices.length >= searchFrom && (
        <SearchInput
          aria-label={`Find a ${noun}`}
          placeholder={`Find a ${noun}`}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={({ key }) => key === 'Enter' && shown[0] && choose(shown[0][0])}
        />
      )}
      <div className={styles.choices}>
        {shown.map(([index, { name, badge }]) => (
          <button key={name} type="button" onClick={() => choose(index)}>
            <span>{name}</span> {badge && <Badge>{badge}</Badge>} <ChevronRight aria-hidden />
          </button>
        ))}
        {shown.length === 0 && <p>No {noun} matches.</p>}
      </div>
    </Dialog>
  );
}

export default function OpeningDialog({ opening }: { opening: Stopped }): ReactNode {
  if (opening.step === 'choosing') return <Chooser key={opening.question} {...opening} />;
  return (
    <Dialog
      size="small"
      title={opening.title}
      onClose={cancelOpening}
      footer={<Button onClick={cancelOpening}>OK</Button>}
    >
      <Notice tone="error">{opening.reason}</Notice>
    </Dialog>
  );
}
