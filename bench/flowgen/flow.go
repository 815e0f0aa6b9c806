package flowgen

// Config is the flow.config.yaml that the flows need.
const Config = `platforms:
  billing:
    url: https://billing.example.com
    description: Supplier invoices
    secrets:
      username: { env: BILLING_USER }
      password: { env: BILLING_PASSWORD }
  bank:
    url: https://bank.example.com
    secrets:
      token: { env: BANK_TOKEN }
settings:
  region: emea
  currency: EUR
`

var flow = language{head: "// Reconciles the month's invoices.\nflow {\n", tail: "}\n", templates: []string{
	`  in billing {
    if not (visible { css "#@w-@n" }) {
      fill { role "textbox" "Email" } $secrets.username
      fill { css "form.@w input[type=password]" } $secrets.password
      click { role "button" "Sign in" }
    }
  }
`, `  in billing {
    fill { css "#@w-since" } now(days = -@i, unit = "date", tz = "Europe/London")
    select { css "select[name='@w']" } $settings.region
    click { css "#@w tr:has(td:text-is('{$params.@w}')) a.open-@n" text "@W" }
  }
`, `  in billing {
    // The @w's address has a line for each part.
    $@w@n = extract { css "address.@w" } format "{name}\n{street}" timeout @i00
    store @w@n { name: $@w@n.name, street: $@w@n.street, rank: @i }
  }
`, `  $pages@n = 0
  in billing {
    while visible { css "nav.@w a.next:not([disabled])" } and $pages@n < @i max @i {
      $pages@n = $pages@n + 1
      click { xpath "//nav[@class='@w']//a[contains(., 'Next')]" }
    }
  }
  store pages@n $pages@n
`, `  in billing {
    $total@n = 0
    for $cell in extract_all { css "table.@w > tbody td:nth-child(@i)" } default [] {
      if $cell != "" { $total@n = $total@n + $cell * 1.2 }
    }
    assert $total@n >= 0
  }
`, `  in bank {
    fill { frame "f0" css "#token-@n" } $secrets.token typing
    when confirm accept {
      click { role "button" "Approve @w" } timeout @i00
    }
    wait element_contains { css ".status" } "@W approved"
  }
`, `  in bank {
    if decide "Is the @w overdue?" with (fragment { css "section.@w" }, $params.limit) {
      download { role "link" "@W statement" }
    } else {
      store note@n "No @w of @i {$settings.currency} on {now(unit = "date")}"
    }
  }
`, `  $@w@n = { id: $params.@w, tags: ["@w", "@W", @i], urgent: $params.days % 7 == 0 }
  if $@w@n.urgent or $@w@n.tags.length > @i {
    store flagged@n $@w@n.id
  }
`, `  in billing {
    upload { css "input[type=file][name='@w-@n']" } "@w-@i.pdf"
    store link@n extract { css "a.@w:visible" } attribute "href" default null
    screenshot { css "main .@w" }
  }
`}}
