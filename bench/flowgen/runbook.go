package flowgen

// Runbook returns a runbook of about size bytes that has no findings.
func Runbook(seed uint64, size int) string { return runbookLanguage.write(seed, size, byteCount) }

// RunbookOfLines is Runbook for a number of lines.
func RunbookOfLines(seed uint64, lines int) string {
	return runbookLanguage.write(seed, lines, lineCount)
}

// Each template is one step of the top list, so that @n is its ordinal.
var runbookLanguage = language{head: `title: Reconcile the invoices
settings: { baseUrl: "https://billing.example.com" }
metadata: { startUrl: /, goal: Reconcile, goalAchieved: true, totalSteps: 9, generatedAt: "2026-01-05T09:00:00Z" }
variables:
  month: { source: prompt }
  password: { source: env, envKey: BILLING_PASSWORD, sensitive: true }
steps:
  - ordinal: 0
    description: Enter the password
    action: { type: input, value: "{{password}}", selector: { inputType: password } }
    url: /
    riskLevel: low
    requiresConfirmation: false
`, templates: []string{
	`  - ordinal: @n
    description: Open the @w of {{month}}
    action:
      type: click
      selector:
        tagName: a
        cssSelector: "#@w-@n tr:has(td:text-is('{{month}}')) a"
        xPath: //table[@class='@w']//tr[@i]/td/a
    url: /@w
    riskLevel: low
    requiresConfirmation: false
    captures:
      - { name: @w@n, strategy: url, pattern: '/@w/(\d+)', required: true }
`, `  - ordinal: @n
    description: Go through each page of the @w list
    # The last page has no link.
    action: { type: click, selector: { tagName: a, innerText: Next } }
    url: /@w
    riskLevel: low
    requiresConfirmation: false
    loop: { condition: "{{more@n}}", maxIterations: @i }
    steps:
      - ordinal: 0
        description: Read the rows
        action:
          type: extract
          script: |
            [...document.querySelectorAll("#@w tr")].map((row) => ({ amount: row.cells[2].textContent }))
        url: /@w
        riskLevel: low
        requiresConfirmation: false
        captures:
          - { name: more@n, strategy: evaluate, expression: "!!document.querySelector('a.next')" }
        memoryOperations:
          - { type: append, collection: @w }
          - { type: aggregate, collection: @w, operation: sum, field: amount, outputVariable: total@n }
`, `  - ordinal: @n
    description: Approve the @w
    action: { type: navigate, url: "/@w?month={{month}}&page=@i" }
    url: /@w
    riskLevel: high
    requiresConfirmation: true
    branches:
      value: "{{month}}"
      cases:
        - match: 2026-01
          steps:
            - ordinal: 0
              description: Choose the @w
              action: { type: select, optionText: @W, selector: { labelText: Kind } }
              url: /@w
              riskLevel: medium
              requiresConfirmation: false
`}}
