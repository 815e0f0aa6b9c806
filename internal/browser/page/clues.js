// A runbook's selectors: several clues to one element.

/**
 * @typedef {{key: string, value: string, attributes: [string, string][] | null, plan: CssPlan}} Clue
 * @typedef {{x: number, y: number, width: number, height: number}} ClueRect
 *
 * @typedef {object} Clues
 * @property {Clue[]} ordered
 * @property {Clue[]} filters
 * @property {ClueRect | null} rect
 * @property {boolean} rectCounts whether the others have had their time
 */

/**
 * The first clue that finds exactly one visible element wins, or else the first that finds any.
 * @param {Clues} clues
 * @returns {{matches: Element[], byRect: boolean}}
 */
function weighClues({ ordered, filters, rect, rectCounts }) {
  const fits = (/** @type {Element} */ element) => filters.every((filter) => passesFilter(element, filter));
  if (ordered.length === 0 && !rect) return { matches: elementsUnder(document).filter(fits), byRect: false };
  let several, hidden;
  for (const clue of ordered) {
    const matches = matchesOfClue(clue, fits);
    const visible = matches.filter(isVisible);
    if (visible.length === 1) return { matches: visible, byRect: false };
    if (visible.length > 1) several ??= visible;
    else if (matches.length > 0) hidden ??= matches;
  }
  const placed = rect && rectCounts ? elementInRect(rect, fits) : undefined;
  return { matches: placed ? [placed] : (several ?? hidden ?? []), byRect: !!placed };
}

/**
 * @param {Element} element
 * @param {Clue} filter
 */
function passesFilter(element, { key, value }) {
  const wanted = value.trim().toLowerCase();
  if (key === "tagName") return builtIn(element, "localName").toLowerCase() === wanted;
  if (key === "role") return ariaRoleOf(element) === canonicalRole(wanted);
  const typed = element instanceof HTMLInputElement || element instanceof HTMLButtonElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;
  return typed && element.type === wanted;
}

/**
 * @param {Clue} clue
 * @param {(element: Element) => boolean} fits
 * @returns {Element[]}
 */
function matchesOfClue({ key, value, attributes, plan }, fits) {
  const among = (/** @type {string} */ css) => selectNatively(treesUnder(document), css).filter(fits);
  const having = (/** @type {[string, string][]} */ pairs) => among(pairs.map(([name, text]) => `[${CSS.escape(name)}="${CSS.escape(text)}"]`).join(""));
  const reads = (/** @type {string} */ text) => normalizeText(text) === normalizeText(value);
  switch (key) {
    case "ariaLabel":
      return among("[aria-label], [aria-labelledby]").filter((element) => [attributeText(element, "aria-label"), namingText(element)].some(reads));
    case "dataTestId":
      return having([["data-testid", value]]);
    case "dataAttributes":
      return having(attributes ?? []);
    case "cssSelector":
      return queryCss(document, plan).filter(fits);
    case "xPath":
      return queryXPath(value).filter(fits);
    case "labelText":
      return closestInText(among("button, input, select, textarea, meter, output, progress, [aria-labelledby]"), value, labelsOfControl);
    case "innerText":
      return matchesOfInnerText(value, fits);
    case "placeholder":
      return among("[placeholder]").filter((element) => reads(attributeText(element, key)));
    default:
      return having([[key, value]]);
  }
}

/**
 * @param {Element} element
 * @returns {string} The text of the elements that its aria-labelledby names.
 */
function namingText(element) {
  return (builtIn(element, "ariaLabelledByElements") ?? []).map(labelWords).join(" ");
}

/**
 * @param {Element} control
 * @returns {string[]}
 */
function labelsOfControl(control) {
  const labels = "labels" in control && control.labels instanceof NodeList ? [...control.labels] : [];
  return [...labels.filter((label) => label instanceof Element).map(labelWords), namingText(control), attributeText(control, "aria-label")];
}

/**
 * @param {string} text
 * @param {(element: Element) => boolean} fits
 * @returns {Element[]}
 */
function matchesOfInnerText(text, fits) {
  const search = startSearch(document);
  const containing = (/** @type {string} */ part) => elementsContaining(search, part).filter(fits);
  const written = closestInText(containing(text), text, (element) => [textOf(search, element)]);
  const isExact = (/** @type {Element} */ element) => isVisible(element) && normalizeText(textOf(search, element)) === normalizeText(text);
  if (written.some(isExact)) return innermostOf(written);
  // As drawn, text has breaks between blocks and lacks what is hidden, which is the dearer one to get.
  const [firstWord] = normalizeText(text).split(" ");
  return innermostOf(closestInText(containing(firstWord), text, (element) => [textOf(search, element), renderedTextOf(element)]));
}

/**
 * @param {Element[]} elements
 * @returns {Element[]} Those that hold none of the others.
 */
function innermostOf(elements) {
  const holders = new Set();
  for (const element of elements) {
    for (let at = parentOrHost(element); at && !holders.has(at); at = parentOrHost(at)) holders.add(at);
  }
  return elements.filter((element) => !holders.has(element));
}

/**
 * An exact match beats one in another letter case, which beats a partial one.
 * @param {Element[]} elements
 * @param {string} wanted
 * @param {(element: Element) => string[]} textsOf
 * @returns {Element[]}
 */
function closestInText(elements, wanted, textsOf) {
  const exact = normalizeText(wanted);
  const texts = new Map(elements.map((element) => [element, textsOf(element).map(normalizeText)]));
  /** @type {((text: string) => boolean)[]} */
  const tests = [(text) => text === exact, (text) => text.toLowerCase() === exact.toLowerCase(), containsText(exact)];
  const ranks = tests.map((test) => elements.filter((element) => texts.get(element)?.some(test)));
  // The element around a hidden one has its text too, and is not what was meant.
  return ranks.map(innermostOf).find((rank) => rank.some(isVisible)) ?? innermostOf(ranks[2]);
}

/**
 * Of the elements under the middle of a rectangle, the one whose box is most like it.
 * @param {ClueRect} rect
 * @param {(element: Element) => boolean} fits
 */
function elementInRect({ x, y, width, height }, fits) {
  // A place beyond the viewport can only be meant from the top of the page.
  const left = x - (x + width / 2 > innerWidth ? scrollX : 0);
  const top = y - (y + height / 2 > innerHeight ? scrollY : 0);
  const [middleX, middleY] = [left + width / 2, top + height / 2];
  let best;
  let least = Infinity;
  for (const element of selectNatively(treesUnder(document), ":not(html, body)")) {
    const box = Element.prototype.getBoundingClientRect.call(element);
    if (middleX < box.left || middleX > box.right || middleY < box.top || middleY > box.bottom) continue;
    const distance = Math.hypot(box.left - left, box.top - top, box.right - left - width, box.bottom - top - height);
    if (distance <= least && isVisible(element) && fits(element)) [best, least] = [element, distance];
  }
  return best;
}
