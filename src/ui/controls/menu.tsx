import { ChevronDown, Ellipsis, type LucideIcon, Square, SquareCheck } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Button, IconButton } from './button';
import { classNames } from './class-names';
import styles from './menu.module.css';

export interface MenuItem {
  readonly label: string;
  readonly description?: string;
  readonly icon?: LucideIcon;
  readonly danger?: boolean;
  readonly disabled?: boolean;
  /** Makes it a choice that is on or off, which leaves the menu open. */
  readonly isChecked?: boolean;
  readonly onSelect: () => void;
}

interface MenuProps {
  /** A Button or an IconButton. */
  readonly trigger: ReactElement;
  readonly items: readonly MenuItem[];
  readonly align?: 'start' | 'end';
}

function Item({ label, description, icon, danger, disabled, isChecked, onSelect }: MenuItem): ReactNode {
  const Icon = isChecked === undefined ? icon : isChecked ? SquareCheck : Square;
  const shared = {
    className: classNames(styles.item, danger && styles.danger),
    disabled,
    children: (
      <>
        {Icon && <Icon aria-hidden />}
        <span>
          {label}
          {description && <span className={styles.description}>{description}</span>}
        </span>
      </>
    ),
  };
  if (isChecked === undefined) return <DropdownMenu.Item {...shared} onSelect={onSelect} />;
  return (
    <DropdownMenu.CheckboxItem
      {...shared}
      checked={isChecked}
      onCheckedChange={onSelect}
      onSelect={(event) => event.preventDefault()}
    />
  );
}

export function Menu({ trigger, items, align = 'end' }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={styles.menu} align={align} sideOffset={4} collisionPadding={8}>
          {items.map((item) => (
            <Item key={item.label} {...item} />
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

type TriggerProps = ComponentProps<typeof Button> & Omit<MenuProps, 'trigger'>;

/** A menu under a button with a text. */
export function MenuButton({ items, align, children, ...button }: TriggerProps): ReactNode {
  const trigger = (
    <Button {...button}>
      {children} <ChevronDown aria-hidden />
    </Button>
  );
  return <Menu trigger={trigger} items={items} align={align} />;
}

/** What can be done with a row. `of` names the row, for a screen reader. */
export function ActionsMenu({ of, items, ...button }: TriggerProps & { readonly of: string }): ReactNode {
  const trigger = <IconButton icon={Ellipsis} size="small" label={`Actions for ${of}`} {...button} />;
  return <Menu trigger={trigger} items={items} />;
}
