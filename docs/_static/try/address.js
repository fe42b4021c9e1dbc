// A tab and its fields as the page's address: #ask?hand=5+3+2&table=9+9
const LONGEST = 30_000;

export function readFields(query) {
  return Object.fromEntries(new URLSearchParams(query));
}

// An address that only names a tab has no fields, so the tab keeps those that it has.
export function readAddress() {
  const [, tab, query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(location.hash);
  return { tab, fields: query === undefined ? null : readFields(query) };
}

// Returns whether the fields fit in a link.
export function writeAddress(tab, fields) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  const fits = query.length <= LONGEST;
  try {
    history.replaceState(null, "", query && fits ? `#${tab}?${query}` : `#${tab}`);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one catches up.
  }
  return fits;
}
