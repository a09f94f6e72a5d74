import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { classNames } from './class-names';
import type { Choice } from './inputs';
import { Badge } from './notice';
import styles from './tabs.module.css';

interface TabsProps<T extends string> {
  readonly label: string;
  readonly value: T;
  readonly tabs: readonly (Choice<T> & { readonly count?: number })[];
  readonly onChange: (value: T) => void;
  readonly className?: string;
  /** The chosen tab's content. */
  readonly children: ReactNode;
}

export function Tabs<T extends string>(props: TabsProps<T>): ReactNode {
  const { label, value, tabs, onChange, className, children } = props;
  return (
    <Primitive.Root
      className={classNames(styles.tabs, className)}
      value={value}
      onValueChange={(chosen) => onChange(chosen as T)}
    >
      <Primitive.List className={styles.list} aria-label={label}>
        {tabs.map((tab) => (
          <Primitive.Trigger key={tab.value} className={styles.tab} value={tab.value}>
            {tab.label} {tab.count !== undefined && <Badge>{tab.count.toLocaleString('en')}</Badge>}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content className={styles.content} value={value} tabIndex={-1}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
