import { element, euros, field, find, loadInvoices, totalOf } from "./common.js";

const filters = new URLSearchParams(location.search);
for (const [name, value] of filters) field(name).value = value;
sessionStorage.setItem("filters", location.search);

const supplier = (filters.get("supplier") ?? "").toLowerCase();
const status = filters.get("status");
const shown = (await loadInvoices()).filter(
  (invoice) => invoice.supplier.toLowerCase().includes(supplier) && (!status || invoice.status === status),
);

for (const invoice of shown) {
  const link = element("a", "number", invoice.number);
  link.setAttribute("href", `invoice.html?number=${invoice.number}`);
  const badge = element("span", `badge ${invoice.status.toLowerCase()}`, invoice.status);
  const cells = [link, invoice.supplier, invoice.due, badge].map((content) => element("td", "", content));
  find("#invoices").append(element("tr", "", ...cells, element("td", "amount", euros(totalOf(invoice)))));
}
find("#count").textContent = `${shown.length} ${filters.size > 0 ? "matching" : "in all"}`;
