// Fallback chains and frames.

/** @typedef {{kind: string, value: string, name: string, plan: CssPlan, clues: Clues}} ChainLink */

/**
 * The outcome of one look at the page: an obstacle, or else a value.
 * @template T
 * @typedef {{obstacle?: Obstacle, value?: T, ambiguous?: boolean}} Look
 */

/**
 * @param {ChainLink} link
 * @returns {Element[]}
 */
function matchesOfLink(link) {
  switch (link.kind) {
    case "css":
      return queryCss(document, link.plan);
    case "clues":
      return weighClues(link.clues).matches;
    case "text":
      return queryText(document, link.value);
    case "role":
      return queryRole(link.value, link.name);
    default:
      return queryXPath(link.value);
  }
}

/** @param {string} expression */
function queryXPath(expression) {
  const found = document.evaluate(expression, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i)).filter((node) => node instanceof Element);
}

/**
 * Tries each link until `use` meets no obstacle. Otherwise the first link that matched explains.
 * @template T
 * @param {ChainLink[]} chain
 * @param {(matches: Element[]) => Look<T>} use
 * @returns {Look<T>}
 */
function firstUsable(chain, use) {
  let first;
  for (const link of chain) {
    const matches = matchesOfLink(link);
    if (matches.length === 0) continue;
    const look = use(matches);
    if (!look.obstacle) return look;
    first ??= look;
  }
  return first ?? { obstacle: { kind: "no-match" } };
}

/**
 * As firstUsable, for the first visible match of each link.
 * @template T
 * @param {ChainLink[]} chain
 * @param {(element: Element) => Look<T>} use
 * @returns {Look<T>}
 */
function firstVisible(chain, use) {
  return firstUsable(chain, (matches) => {
    const index = matches.findIndex(isVisible);
    if (index < 0) return { obstacle: obstacleAt("hidden", matches[0]) };
    const ambiguous = matches.slice(index + 1).some(isVisible);
    return { ...use(matches[index]), ambiguous };
  });
}

/** @returns {Element[]} */
function frameElements() {
  return selectNatively(treesUnder(document), "iframe, frame");
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isFrameElement(element) {
  return builtIn(element, "localName") === "iframe" || builtIn(element, "localName") === "frame";
}

/**
 * Finds a frame by its number, its name, or CSS.
 * @param {string} text
 * @param {CssPlan | null} plan
 */
function findFrame(text, plan) {
  const frames = frameElements();
  const numbered = /^f\d+$/.test(text) ? frames[Number(text.slice(1))] : undefined;
  const named = numbered ?? frames.find((frame) => frame.getAttribute("name") === text);
  if (named || !plan) return named ?? null;
  const matches = queryCss(document, plan).filter(isFrameElement);
  return matches.find(isVisible) ?? matches[0] ?? null;
}
