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
    article: "article",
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
    math: "math",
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

const NAMED_BY_CONTENT = `a, button, input:is([type=button], [type=reset], [type=submit]), h1, h2, h3, h4, h5, h6, td, th, tr,
  [role=button], [role=cell], [role=heading], [role=link], [role=menuitem], [role=option], [role=row], [role=tab]`;

/** @param {Element} element */
function isInert(element) {
  return drawnAncestry(element).some((at) => fitsCss(at, "[inert]")) || (!!document.querySelector("dialog:modal") && !closestTo(element, "dialog:modal"));
}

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
  const written = attributeText(element, "role").trim().toLowerCase().split(/\s+/)[0];
  if (written) return role && role !== "generic" ? role : canonicalRole(written);
  const labelled = fitsCss(element, "[aria-label], [aria-labelledby], [title]");
  if (fitsCss(element, "form") && !labelled) return "";
  if (fitsCss(element, "img[alt='']:not([tabindex])") && !labelled) return "presentation";
  if (role && role !== "generic" && role !== "presentation") return role;
  const owner = fitsCss(element, "li, tbody, td, tfoot, th, thead, tr") ? closestTo(element, "menu, ol, table, ul") : null;
  return owner?.matches("[role=none], [role=presentation]") ? "presentation" : (WITHHELD_ROLES.get(builtIn(element, "localName")) ?? role);
}

/**
 * @param {Element} element
 * @returns {string}
 */
function ariaNameOf(element) {
  const name = accessibilityTree.name(element);
  if (name) return name;
  if (element instanceof HTMLOptionElement) return element.label;
  if (fitsCss(element, "figure")) return element.querySelector(":scope > figcaption")?.textContent ?? "";
  // The tree names nothing that is inert or behind a modal dialog, and Playwright does.
  if (isInert(element)) return givenLabel(element) || (fitsCss(element, NAMED_BY_CONTENT) ? contentOf(element) : "");
  // The tree names a row by its cells only in a grid.
  return fitsCss(element, "tr, [role=row]") ? [...element.children].map(ariaNameOf).join(" ") : "";
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isHiddenFromAssistiveTechnology(element) {
  const ancestry = drawnAncestry(element);
  if (ancestry.some((at) => fitsCss(at, "[aria-hidden=true i]"))) return true;
  // An option of a closed list has no box, and is shown when the list is.
  const listed = fitsCss(element, "select option");
  const boxed = ancestry.find((at) => {
    const { display } = getComputedStyle(at);
    return display !== "contents" && (display === "none" || !(listed && fitsCss(at, "option, optgroup")));
  });
  return !boxed?.checkVisibility() || getComputedStyle(element).visibility !== "visible";
}
