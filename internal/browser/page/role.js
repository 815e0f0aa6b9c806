// Roles and names come from Chromium's accessibility tree. This file only narrows down which
// elements to ask about, and fills in where that tree departs from the HTML to ARIA mapping.

/** Chromium's console helpers. They give undefined for an element that is not in the tree. */
const accessibilityTree = {
  /** @type {(element: Element) => string | undefined} */
  role: () => undefined,
  /** @type {(element: Element) => string | undefined} */
  name: () => undefined,
};

/**
 * The elements that can have a role without a role attribute.
 * @type {Map<string, string>}
 */
const NATIVE_ROLE_TAGS = new Map(
  Object.entries({
    article: "article",
    banner: "header",
    blockquote: "blockquote",
    button: "button, input",
    caption: "caption",
    cell: "td, th",
    checkbox: "input",
    code: "code",
    columnheader: "th",
    combobox: "input, select",
    complementary: "aside",
    contentinfo: "footer",
    definition: "dd",
    deletion: "del",
    dialog: "dialog",
    document: "html",
    emphasis: "em",
    figure: "figure",
    form: "form",
    gridcell: "td, th",
    group: "details, fieldset, optgroup",
    heading: "h1, h2, h3, h4, h5, h6",
    img: "img, svg",
    insertion: "ins",
    link: "a[href], area[href]",
    list: "menu, ol, ul",
    listbox: "datalist, select",
    listitem: "li",
    main: "main",
    mark: "mark",
    math: "math",
    meter: "meter",
    navigation: "nav",
    option: "option",
    paragraph: "p",
    presentation: "img",
    progressbar: "progress",
    radio: "input",
    region: "section",
    row: "tr",
    rowgroup: "tbody, tfoot, thead",
    rowheader: "th",
    search: "search",
    searchbox: "input",
    separator: "hr",
    slider: "input",
    spinbutton: "input",
    status: "output",
    strong: "strong",
    subscript: "sub",
    superscript: "sup",
    table: "table",
    term: "dfn, dt",
    textbox: "input, textarea",
    time: "time",
  }),
);

/**
 * Roles that the tree withholds: from tables that look like layout, from pickers, from the options
 * of a closed list, and from elements that it finds too plain to announce.
 */
const WITHHELD_ROLES = new Map(
  Object.entries({
    aside: "complementary",
    caption: "caption",
    code: "code",
    del: "deletion",
    dfn: "term",
    em: "emphasis",
    html: "document",
    input: "textbox",
    ins: "insertion",
    li: "listitem",
    optgroup: "group",
    option: "option",
    p: "paragraph",
    strong: "strong",
    svg: "img",
    table: "table",
    tbody: "rowgroup",
    td: "cell",
    tfoot: "rowgroup",
    th: "columnheader",
    thead: "rowgroup",
    time: "time",
    tr: "row",
  }),
);

/** @param {string} role */
function canonicalRole(role) {
  return role === "image" ? "img" : role === "none" ? "presentation" : role;
}

/**
 * @param {string} role
 * @param {string} name a part of the accessible name
 * @returns {Element[]}
 */
function queryRole(role, name) {
  const wanted = canonicalRole(role.toLowerCase());
  const fitsName = containsText(name);
  const native = NATIVE_ROLE_TAGS.get(wanted);
  const candidates = native ? `[role], ${native}` : "[role]";
  return selectNatively(treesUnder(document), candidates).filter(
    (element) => (!name || fitsName(ariaNameOf(element))) && ariaRoleOf(element) === wanted && !isHiddenFromAssistiveTechnology(element),
  );
}

/**
 * @param {Element} element
 * @returns {string}
 */
function ariaRoleOf(element) {
  const role = canonicalRole(accessibilityTree.role(element) ?? "");
  const written = element.getAttribute("role")?.trim().toLowerCase().split(/\s+/)[0];
  if (written) return role && role !== "generic" ? role : canonicalRole(written);
  const labelled = element.matches("[aria-label], [aria-labelledby], [title]");
  if (element.matches("form") && !labelled) return "";
  if (element.matches("img[alt='']:not([tabindex])") && !labelled) return "presentation";
  if (role && role !== "generic" && role !== "presentation") return role;
  const owner = element.matches("li, tbody, td, tfoot, th, thead, tr") ? element.closest("menu, ol, table, ul") : null;
  return owner?.matches("[role=none], [role=presentation]") ? "presentation" : (WITHHELD_ROLES.get(element.localName) ?? role);
}

/**
 * @param {Element} element
 * @returns {string}
 */
function ariaNameOf(element) {
  const name = accessibilityTree.name(element);
  if (name) return name;
  if (element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement) return element.label;
  // The tree names a row by its cells only in a grid.
  return element.matches("tr, [role=row]") ? [...element.children].map(ariaNameOf).join(" ") : "";
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isHiddenFromAssistiveTechnology(element) {
  const ancestry = drawnAncestry(element);
  if (ancestry.some((at) => at.matches("[aria-hidden=true i]"))) return true;
  // These have no box of their own, and are shown when what holds them is.
  const boxed = ancestry.find((at) => {
    const { display } = getComputedStyle(at);
    return display !== "contents" && (display === "none" || !at.matches("select option, select optgroup"));
  });
  return !boxed?.checkVisibility() || getComputedStyle(element).visibility !== "visible";
}
