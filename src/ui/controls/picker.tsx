import { Command } from 'cmdk';
import { ChevronsUpDown, type LucideIcon } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ComponentType, type ReactNode, useState } from 'react';
import { Button } from './button';
import { classNames } from './class-names';
import { Loading } from './states';
import { countOf, wordsOf } from './words';
import styles from './picker.module.css';

const mostShown = 60;

/** The entries that hold every word of the search, those that start with it first. */
export function matchingEntries<T extends PickerEntry>(entries: readonly T[], search: string): T[] {
  const words = wordsOf(search);
  const found = entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  const rank = ({ label }: T): number => Number(!label.toLowerCase().startsWith(words[0] ?? ''));
  return found.sort((a, b) => rank(a) - rank(b));
}

export interface PickerEntry {
  readonly label: string;
  readonly detail?: string;
}

interface PickerListProps {
  /** Such as "node". */
  readonly noun: string;
  /** Undefined while they load. */
  readonly entries: readonly PickerEntry[] | undefined;
  readonly onPick: (label: string) => void;
}

export function PickerList({ noun, entries, onPick }: PickerListProps): ReactNode {
  const [search, setSearch] = useState('');
  const found = matchingEntries(entries ?? [], search);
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
          <Command.Item key={entry.label} value={entry.label} onSelect={() => onPick(entry.label)}>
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

export interface PickerProps extends Pick<PickerListProps, 'onPick'> {
  readonly label: string;
  readonly value: string;
  readonly icon: LucideIcon;
  readonly className?: string;
  /** Renders a PickerList, only while it is open, so a long one costs nothing until then. */
  readonly list: ComponentType<Pick<PickerListProps, 'onPick'>>;
  /** Calls `pick` when what the choice will show is ready. */
  readonly prepare?: (label: string, pick: () => void) => void;
}

/** A choice among very many. */
export function Picker({
  label,
  value,
  icon,
  className,
  onPick,
  prepare,
  list: List,
}: PickerProps): ReactNode {
  const [open, setOpen] = useState(false);

  function pick(chosen: string): void {
    setOpen(false);
    onPick(chosen);
  }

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
          <List onPick={(chosen) => (prepare ? prepare(chosen, () => pick(chosen)) : pick(chosen))} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
