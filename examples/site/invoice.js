import { element, euros, find, loadInvoices, totalOf } from "./common.js";

find("#back").setAttribute("href", `invoices.html${sessionStorage.getItem("filters") ?? ""}`);

const number = new URLSearchParams(location.search).get("number");
const invoice = (await loadInvoices()).find((candidate) => candidate.number === number);
find("#number").textContent = invoice?.number ?? "No such invoice";

if (invoice) {
  find("#supplier").textContent = invoice.supplier;
  find("#due").textContent = `${euros(totalOf(invoice))} by ${invoice.due}`;
  for (const [item, amount] of invoice.items) {
    find("#items").append(element("tr", "", element("td", "", item), element("td", "amount", euros(amount))));
  }

  find("#download").addEventListener("click", () => {
    const lines = [["item", "amount"], ...invoice.items].map((line) => `${line.join(",")}\n`);
    const href = URL.createObjectURL(new Blob(lines, { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: `${invoice.number}.csv` }).click();
  });
  find("#download").removeAttribute("disabled");
}
