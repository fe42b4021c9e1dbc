// A tab and its fields as the page's address: #ask?hand=5+3+2&table=9+9
const LONGEST = 30_000;

// An address that only names a tab has no fields, so the tab keeps those that it has.
export function readAddress() {
  const [, tab, query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(location.hash);
  const fields = query === undefined ? history.state : Object.fromEntries(new URLSearchParams(query));
  return { tab, fields };
}

// Returns whether the fields fit in a link. If not, the browser's history still holds them.
export function writeAddress(tab, fields) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  const fits = query.length <= LONGEST;
  try {
    history.replaceState(fits ? null : fields, "", query && fits ? `#${tab}?${query}` : `#${tab}`);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one catches up.
  }
  return fits;
}

// The address holds one tab. The others are kept until the browser's own tab is closed.
export function keep(tab, fields) {
  try {
    sessionStorage.setItem(`try-${tab}`, JSON.stringify(fields));
  } catch {
    // Storage may be full, or forbidden.
  }
}

export function kept(tab) {
  try {
    return JSON.parse(sessionStorage.getItem(`try-${tab}`)) ?? {};
  } catch {
    return {};
  }
}
