/** Lets an error call a field what its form calls it. */
let lastSent: HTMLFormElement | undefined;

export function rememberSentForm(form: HTMLFormElement): void {
  lastSent = form;
}

/** The label of the control with this `name` in the form that was sent last, or the legend of a group of them. */
export function labelOfField(name: string): string | undefined {
  const control = [...(lastSent?.querySelectorAll<HTMLInputElement>('[name]') ?? [])].find(
    (each) => each.name === name,
  );
  const isOneOfGroup = control?.type === 'radio' || (control?.type === 'checkbox' && control.value !== 'on');
  const label = isOneOfGroup ? control.closest('fieldset')?.querySelector('legend') : control?.labels?.[0];
  return label?.textContent ?? undefined;
}
