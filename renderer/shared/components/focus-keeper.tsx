import type { ReactNode } from 'react';

const ROW = 'tbody > tr, [data-row]';

function watch(list: HTMLElement) {
  const rows = () => [...list.querySelectorAll<HTMLElement>(ROW)];
  let last: { control: HTMLElement; row: HTMLElement; index: number } | undefined;

  function remember({ target }: FocusEvent) {
    const row = target instanceof HTMLElement && target.closest<HTMLElement>(ROW);
    last = row ? { control: target, row, index: rows().indexOf(row) } : undefined;
  }

  function restore() {
    if (!last || last.control.isConnected) return;
    const { row, index } = last;
    last = undefined;
    if (document.activeElement !== document.body) return;

    // The row and not its button, so that a repeated Enter decides nothing unread.
    const heir = row.isConnected
      ? row
      : (rows()[index] ?? rows().at(-1) ?? list.closest<HTMLElement>('main, [role=dialog]'));
    if (!heir) return;
    heir.tabIndex = -1;
    heir.focus();
  }

  const observer = new MutationObserver(restore);
  observer.observe(list, { childList: true, subtree: true });
  list.addEventListener('focusin', remember);
  return () => {
    observer.disconnect();
    list.removeEventListener('focusin', remember);
  };
}

const watchWhileMounted = (list: HTMLElement | null) => (list ? watch(list) : undefined);

/**
 * Around a list whose buttons go away once they have done their work. The focus then passes to the button's row, or to
 * the row that took its place. A row is a table's, or has `data-row`.
 */
export const FocusKeeper = ({ children }: { children: ReactNode }) => (
  <div ref={watchWhileMounted} style={{ display: 'contents' }}>
    {children}
  </div>
);
