/** Lets an error call a field what its form calls it. */

/** The latest first. More than one, as the dialog for signing in again is sent after the form that it interrupts. */
let sentForms: HTMLFormElement[] = [];

export function rememberSentForm(form: HTMLFormElement): void {
  sentForms = [form, ...sentForms.filter((other) => other !== form && other.isConnected)];
}

/** The label of the control with this `name` in the last sent form that has one, or the legend of a group of them. */
export function labelOfField(name: string): string | undefined {
  const control = sentForms
    .filter((form) => form.isConnected)
    .flatMap((form) => [...form.querySelectorAll<HTMLInputElement>('[name]')])
    .find((each) => each.name === name);
  const isOneOfGroup = control?.type === 'radio' || (control?.type === 'checkbox' && control.value !== 'on');
  const label = isOneOfGroup ? control.closest('fieldset')?.querySelector('legend') : control?.labels?.[0];
  return label?.textContent ?? undefined;
}
