// The address follows every setting. Streamlit would make each of those a page in the browser's history,
// and Back could then never leave the app.
if (!Object.hasOwn(history, "pushState")) {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const samePage = new URL(url ?? "", location.href).pathname === location.pathname;
    (samePage ? history.replaceState.bind(history) : push)(state, title, url);
  };
}
