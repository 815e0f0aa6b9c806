// Gives every element a name to be known by, once the page and its frames have loaded.
addEventListener("load", () => {
  let next = 0;
  const number = (elements) => {
    for (const element of elements) {
      Element.prototype.setAttribute.call(element, "data-n", `${Reflect.get(Element.prototype, "localName", element)}-${next++}`);
      if (element.shadowRoot instanceof ShadowRoot) number(element.shadowRoot.querySelectorAll("*"));
    }
  };
  number(Document.prototype.querySelectorAll.call(document, "*"));
});
