// Two changes to how Streamlit moves between pages, made once however often this script runs.
if (!Object.hasOwn(history, "pushState")) {
  // The address follows every setting. Were each a page in the browser's history, Back could never leave the app.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const samePage = new URL(url ?? "", location.href).pathname === location.pathname;
    (samePage ? history.replaceState.bind(history) : push)(state, title, url);
  };

  // On a phone the pages are listed in the sidebar, which would stay open over the page that was chosen.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-testid=stSidebarNavLink]"))) return;
    /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stSidebarCollapseButton] button"))?.click();
  });
}
