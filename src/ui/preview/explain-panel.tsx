import type { ReactNode } from 'react';
import type { Why, WhySource } from '../../language/why';
import type { ClusterNode } from '../../spec/cluster-node';
import { useQuery } from '../../store/use-query';
import type { Path } from '../../yaml/value';
import { Button } from '../controls/button';
import { Badge, type Tone } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { Loading } from '../controls/states';
import { BottomPanel } from '../editor/bottom-panel';
import { usePreviewSettings } from '../route/preview-settings';
import styles from '../editor/explain.module.css';

interface ExplainPanelProps {
  readonly node: ClusterNode;
  readonly path: Path;
  readonly onExplain: (path: Path) => void;
  readonly onClose: () => void;
}

const tones: Record<WhySource['fate'], Tone | undefined> = {
  wins: 'success',
  merged: 'info',
  overridden: undefined,
};

function Sources({ why }: { readonly why: Why }): ReactNode {
  if (why.sources.length === 0) {
    return (
      <p className={styles.muted}>
        {why.value === undefined ? 'No file sets it.' : 'reclass itself supplies it.'}
      </p>
    );
  }
  return (
    <ol className={styles.sources} aria-label={`What sets ${why.path.join(':')}, in merge order`}>
      {why.sources.map((source, index) => (
        <li key={index}>
          <Badge tone={tones[source.fate]}>{source.fate}</Badge>
          <div>
            <PlaceLink place={source.place} />{' '}
            {source.note && <span className={styles.muted}>{source.note}</span>}
            <pre className={source.fate === 'overridden' ? styles.muted : undefined}>{source.written}</pre>
          </div>
        </li>
      ))}
    </ol>
  );
}

function References({ why, onExplain }: { why: Why } & Pick<ExplainPanelProps, 'onExplain'>): ReactNode {
  return why.references.map((reference) => (
    <div key={reference.path.join(':')} className={styles.reference}>
      <p>
        <span className={styles.muted}>through </span>
        <Button variant="link" className={styles.key} onClick={() => onExplain(reference.path)}>
          <code>{reference.path.join(':')}</code>
        </Button>
      </p>
      <Sources why={reference} />
      <References why={reference} onExplain={onExplain} />
    </div>
  ));
}

/** Each file and line that set a key, which won, and the references that it went through. */
export function ExplainPanel({ node, path, onExplain, onClose }: ExplainPanelProps): ReactNode {
  const revealSecrets = usePreviewSettings((settings) => settings.revealSecrets);
  const { data: why, error } = useQuery('why', { node: node.name, path, revealSecrets });
  return (
    <BottomPanel label="Why this value" title={path.join(':')} onClose={onClose}>
      <div className={styles.body} role="group" aria-label="Explanation" tabIndex={0}>
        {error && <p role="alert">{error}</p>}
        {!why && !error && <Loading />}
        {why && (
          <>
            {why.help && <p className={styles.muted}>{why.help}</p>}
            <pre className={styles.value}>{why.value ?? `Not set on ${node.hostname}`}</pre>
            <Sources why={why} />
            <References why={why} onExplain={onExplain} />
          </>
        )}
      </div>
    </BottomPanel>
  );
}
