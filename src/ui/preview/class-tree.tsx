import { type ReactNode, useState } from 'react';
import type { ClassRow } from '../../language/class-rows';
import type { ClusterNode } from '../../spec/cluster-node';
import { useQuery } from '../../store/use-query';
import { Badge } from '../controls/notice';
import { Loading } from '../controls/states';
import { VirtualList } from '../controls/virtual-list';
import { openPlace } from '../route/route';
import bars from '../controls/pane.module.css';
import styles from '../editor/explain.module.css';

/** The classes that a node includes, each under the one that names it. */
export function ClassTree({ node }: { readonly node: ClusterNode }): ReactNode {
  const { data: rows } = useQuery('classRows', { node: node.name });
  const [active, setActive] = useState(0);
  if (!rows) return <Loading />;
  return (
    <>
      <VirtualList<ClassRow>
        label={`Classes of ${node.hostname}`}
        role="tree"
        items={rows}
        active={Math.min(active, rows.length - 1)}
        rowHeight={24}
        onMove={(_, index) => setActive(index)}
        onChoose={({ place }) => openPlace(place)}
        rowProps={({ depth, place }) => ({ title: place.file, 'aria-level': depth + 1 })}
      >
        {({ name, depth, step, status }) => (
          <>
            <span className={styles.step}>{step}</span>
            <span className={styles.guides} style={{ width: depth * 14 }} />
            <code className={styles.className} data-status={status}>
              {name}
            </code>
            {status && (
              <Badge tone={status === 'missing' || status === 'cycle' ? 'error' : undefined}>{status}</Badge>
            )}
          </>
        )}
      </VirtualList>
      <p className={bars.hint}>The numbers give the merge order: a later class wins. Click one to open it.</p>
    </>
  );
}
