import { Command } from 'cmdk';
import { ChevronsUpDown, type LucideIcon } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { matching, type PaletteEntry } from '../route/palette-entries';
import { Button } from './button';
import { classNames } from './class-names';
import { countOf } from './count-of';
import { Loading } from './states';
import styles from './picker.module.css';

const mostShown = 60;

interface PickerListProps {
  /** Such as "node". */
  readonly noun: string;
  /** Undefined while they load. */
  readonly entries: readonly PaletteEntry[] | undefined;
  readonly onClose: () => void;
}

export function PickerList({ noun, entries, onClose }: PickerListProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = matching(entries ?? [], search, Infinity);
  function choose(entry: PaletteEntry): void {
    onClose();
    entry.run();
  }
  return (
    <Command label={`Find a ${noun}`} shouldFilter={false} vimBindings={false} loop>
      <Command.Input
        className={styles.search}
        placeholder={`Find a ${noun}`}
        value={search}
        onValueChange={setSearch}
      />
      {!entries && <Loading />}
      <Command.List className={styles.list} label={`Matching ${noun}s`}>
        {found.slice(0, mostShown).map((entry) => (
          <Command.Item key={entry.label} value={entry.label} onSelect={() => choose(entry)}>
            <span className={styles.entry}>{entry.label}</span>
            {entry.detail && <span className={styles.detail}>{entry.detail}</span>}
          </Command.Item>
        ))}
      </Command.List>
      <p className={styles.note} role="status">
        {entries && found.length === 0 && `No ${noun} matches.`}
        {found.length > mostShown && `${countOf(found.length - mostShown, `more ${noun}`)}. Type to narrow.`}
      </p>
    </Command>
  );
}

interface PickerProps {
  readonly label: string;
  readonly value: string;
  readonly icon: LucideIcon;
  readonly className?: string;
  /** A PickerList. It is rendered only while open, so a long list costs nothing until then. */
  readonly children: (close: () => void) => ReactNode;
}

/** A choice among very many. */
export function Picker({ label, value, icon, className, children }: PickerProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          icon={icon}
          className={classNames(styles.trigger, className)}
          aria-label={`${label}: ${value}`}
        >
          <span className={styles.value} title={value}>
            <bdi>{value}</bdi>
          </span>
          <ChevronsUpDown aria-hidden />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={styles.popover}
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          {children(() => setOpen(false))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
