import { useMemo, useRef, useState } from 'react';
import { NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router-dom';
import { parseFindingView } from '#contract/finding-view.ts';
import { addressOf, changed, type ViewChange } from './view.ts';

const TYPED = 'typed';

// The browser's address, unlike the last render's, already holds a change that was made a moment ago.
const currentView = () => parseFindingView(window.location.search).view ?? {};

/** A key that changes whenever something other than typing changes the search, such as Back. */
function useSearchKey(search: string) {
  const { state } = useLocation() as { state: unknown };
  const isTyped = useNavigationType() !== NavigationType.Pop && state === TYPED;
  const [seen, setSeen] = useState({ search, key: 0 });
  if (seen.search !== search) setSeen({ search, key: isTyped ? seen.key : seen.key + 1 });
  return seen.key;
}

/** The screen's whole state is its address. Back undoes one change, or one whole typed search. */
export function useAddress() {
  const location = useLocation();
  const navigate = useNavigate();
  const parsed = useMemo(() => parseFindingView(location.search), [location.search]);
  const lastTyped = useRef<string>(null);

  const change = (change: ViewChange) => {
    const view = currentView();
    const address = addressOf(changed(view, change));
    if (address === addressOf(view)) return;
    void navigate(address);
    lastTyped.current = null;
  };

  const search = (search: string) => {
    const view = currentView();
    const before = view.search ?? '';
    if (search === before) return;
    void navigate(addressOf({ ...view, search }), { state: TYPED, replace: before === lastTyped.current });
    lastTyped.current = search;
  };

  return { parsed, change, search, searchKey: useSearchKey(parsed.view?.search ?? '') };
}
