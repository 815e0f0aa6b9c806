// Scrolling, focusing, and what the page shows.

function viewFunctions() {
  return {
    /** @param {ChainLink[]} chain */
    awaitVisible: (chain) => ({ obstacle: firstVisible(chain, () => ({})).obstacle }),
    /** @param {ChainLink} link */
    foundByRect: (link) => weighClues(link.clues).byRect,
    focusFirst,
    isLoaded: () => document.readyState === "complete" || isLeftOpen(),
    saveDocument,
    scrollOneScreen,
    scrollToFirst,
    visibleText,
  };
}

/**
 * @param {ChainLink[]} chain
 * @returns {Look<void>}
 */
function focusFirst(chain) {
  return firstVisible(chain, (element) => {
    const control = controlOf(element);
    if (isDisabled(control)) return { obstacle: obstacleAt("disabled", control) };
    // Keys for what cannot take the focus go to what is around it, and not to the field that had it.
    const before = focusedElement();
    if (before instanceof HTMLElement && !drawnAncestry(before).includes(control)) before.blur();
    for (const at of drawnAncestry(control)) {
      if (at instanceof HTMLElement || at instanceof SVGElement) at.focus();
      if (focusedElement() !== document.body) break;
    }
    return {};
  });
}

/**
 * @param {ChainLink[]} chain
 * @returns {Look<void>}
 */
function scrollToFirst(chain) {
  return firstUsable(chain, (matches) => {
    // The marker at the end of an endless list often has no height.
    const target = matches.find(isVisible) ?? matches.find((element) => element.checkVisibility());
    if (!target) return { obstacle: obstacleAt("hidden", matches[0]) };
    scrollAligned(target, "center");
    return { ambiguous: matches.filter(isVisible).length > 1 };
  });
}

/** Scrolls the page or, in an application whose page stays still, its largest pane. */
function scrollOneScreen() {
  const overflows = (/** @type {Element} */ element) => element.scrollHeight > element.clientHeight;
  const page = document.scrollingElement;
  if (page && overflows(page)) return scrollBy({ top: innerHeight, behavior: "instant" });
  const [pane] = elementsUnder(document)
    .filter((element) => overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflowY))
    .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
  return pane?.scrollBy({ top: pane.clientHeight, behavior: "instant" });
}

/** @returns {string} */
function visibleText() {
  const root = document.body ?? document.documentElement;
  if (!root) return "";
  return treesUnder(document).length > 1 ? drawnTextOf(root).trim() : renderedTextOf(root);
}

/**
 * Downloads the document itself, unless it is a page that the server gave in place of a file.
 * @returns {{status: number, substitute: boolean}}
 */
function saveDocument() {
  const [timing] = performance.getEntriesByType("navigation");
  const { responseStatus = 0, redirectCount = 0 } = timing instanceof PerformanceNavigationTiming ? timing : {};
  const substitute = document.contentType === "text/html" && redirectCount > 0;
  if (responseStatus < 400 && !substitute) {
    const link = /** @type {HTMLAnchorElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "a"));
    Object.assign(link, { href: location.href, download: "" }).click();
  }
  return { status: responseStatus, substitute };
}
