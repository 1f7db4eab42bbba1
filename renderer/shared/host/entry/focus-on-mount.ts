/** A ref for the field of a step that has just replaced the control that had the focus. */
export const focusOnMount = (field: HTMLElement | null) => field?.focus();
