const CONTROLS = 'button, a';

function nameOf(control: Element | null): string | undefined {
  return control?.ariaLabel ?? control?.textContent;
}

/**
 * A click often puts another button under the pointer. The second click of a double click was not aimed at
 * that one, so it counts only on the control that got the first.
 */
export function guardDoubleClicks(): void {
  let first: { readonly control: Element | null; readonly name: string | undefined } | undefined;
  const onClick = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (event.detail === 1) first = { control, name: nameOf(control) };
    if (event.detail < 2 || !control || (control === first?.control && nameOf(control) === first.name))
      return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Not on the window: React Aria makes up a click of its own where the document sees none.
  document.addEventListener('click', onClick, { capture: true });
}
