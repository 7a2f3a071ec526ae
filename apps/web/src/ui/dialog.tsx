import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Breakable } from './breakable.tsx';
import { Button } from './button.tsx';
import styles from './dialog.module.css';

interface DialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  /** `drawer` fills the right side of the window. */
  readonly size?: 'normal' | 'wide' | 'drawer';
  /** False while closing by accident would lose something: Escape and a click outside then do nothing. */
  readonly isDismissable?: boolean;
  readonly onClose: () => void;
  /** Buttons, the main one last. */
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  size = 'normal',
  isDismissable = true,
  onClose,
  footer,
  children,
}: DialogProps): ReactNode {
  return (
    <ModalOverlay
      className={styles.scrim}
      data-size={size}
      isOpen
      isDismissable={isDismissable}
      isKeyboardDismissDisabled={!isDismissable}
      onOpenChange={onClose}
    >
      <Modal className={styles.modal}>
        <AriaDialog className={styles.dialog}>
          <div className={styles.header}>
            <div>
              <Heading slot="title" className={styles.title}>
                <Breakable text={title} />
              </Heading>
              {description && <p className="muted">{description}</p>}
            </div>
            {isDismissable && <Button variant="ghost" icon="close" aria-label="Close" onPress={onClose} />}
          </div>
          <div className={styles.body}>{children}</div>
          {footer && <div className={styles.footer}>{footer}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
