import { field, find } from "./common.js";

// The site has no server, so its one account is checked here.
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field("email").value === "accounts@example.com" && field("password").value === "open-sesame-42") {
    sessionStorage.setItem("account", field("email").value);
    location.assign("invoices.html");
  } else {
    find("#refusal").textContent = "That email and password do not match.";
  }
});
find("button").removeAttribute("disabled");
