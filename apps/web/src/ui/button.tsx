import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import styles from './button.module.css';
import type { IconName } from './icon-paths.ts';
import { Icon, Spinner } from './icon.tsx';
import { Tooltip } from './tooltip.tsx';

export interface ButtonProps extends Omit<AriaButtonProps, 'children' | 'className'> {
  readonly variant?: 'default' | 'primary' | 'danger' | 'ghost';
  readonly size?: 'normal' | 'small';
  readonly icon?: IconName;
  /** Disables the button and says why. It stays in the tab order, so that the keyboard reaches the reason. */
  readonly disabledReason?: string;
  readonly tooltip?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
}

export function Button({
  variant = 'default',
  size = 'normal',
  icon,
  disabledReason,
  tooltip,
  className = '',
  children,
  ...props
}: ButtonProps): ReactNode {
  const inert = disabledReason
    ? ({ 'aria-disabled': true, onPress: undefined, type: 'button' } as const)
    : {};
  const button = (
    <AriaButton
      {...props}
      {...inert}
      className={`${styles.button} ${className}`}
      data-variant={variant}
      data-size={size}
      data-square={children === undefined || undefined}
    >
      {props.isPending ? <Spinner /> : icon && <Icon name={icon} />}
      {children}
    </AriaButton>
  );
  const hint = disabledReason ?? tooltip;
  return hint ? <Tooltip content={hint}>{button}</Tooltip> : button;
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  readonly icon: IconName;
  readonly label: string;
}

export function IconButton({ label, ...props }: IconButtonProps): ReactNode {
  return <Button variant="ghost" aria-label={label} tooltip={label} {...props} />;
}
