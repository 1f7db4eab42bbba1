import { useMemo, useState } from 'react';
import { NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router-dom';
import { parseFindingView } from '#contract/finding-view.ts';
import { addressOf, type ViewChange } from './view.ts';

const TYPED = 'typed';

// The browser's address, unlike the last render's, already holds a change that was made a moment ago.
const currentView = () => parseFindingView(window.location.search).view;

/** The screen's whole state is its address. Each change is a step for Back, and so is a search, but not its letters. */
export function useAddress() {
  const location = useLocation();
  const navigate = useNavigate();
  const isTyping = useNavigationType() !== NavigationType.Pop && location.state === TYPED;
  const [searchKey, setSearchKey] = useState(location.key);
  if (!isTyping && searchKey !== location.key) setSearchKey(location.key);

  return {
    parsed: useMemo(() => parseFindingView(location.search), [location.search]),
    change: (change: ViewChange) => void navigate(addressOf({ ...currentView(), ...change })),
    search: (search: string) => {
      const view = currentView();
      if (search === (view?.search ?? '')) return;
      void navigate(addressOf({ ...view, search }), { state: TYPED, replace: isTyping });
    },
    /** Changes when the search box must start again from the address. */
    searchKey,
  };
}
