title: Export every payment
settings:
  baseUrl: ./site # a folder, served on loopback during a run; a real site has an https:// address
  defaultTimeout: 10000
  pauseBetweenSteps: 0
  stopOnError: true
metadata:
  startUrl: /
  goal: Sign in, read each page of payments, add them up, and save them as a CSV file
  goalAchieved: true
  totalSteps: 6
  generatedAt: "2026-02-02T09:00:00Z"
variables:
  email: { source: env, envKey: BILLING_USER }
  password: { source: env, envKey: BILLING_PASSWORD, sensitive: true }
steps:
  - ordinal: 0
    description: Enter the email
    action: { type: input, value: "{{email}}", selector: { tagName: input, labelText: Email } }
    url: /
    riskLevel: low
    requiresConfirmation: false
  - ordinal: 1
    description: Enter the password
    action: { type: input, value: "{{password}}", selector: { tagName: input, id: password } }
    url: /
    riskLevel: low
    requiresConfirmation: false
  - ordinal: 2
    description: Sign in
    action: { type: click, selector: { tagName: button, innerText: Sign in } }
    url: /
    riskLevel: low
    requiresConfirmation: false
  - ordinal: 3
    description: Open the payments
    action: { type: click, selector: { tagName: a, innerText: Payments } }
    url: /invoices.html
    riskLevel: low
    requiresConfirmation: false
  - ordinal: 4
    description: Go through the pages
    # In a loop with a condition, the action runs between the passes.
    action: { type: click, selector: { tagName: button, innerText: Next } }
    url: /payments.html
    riskLevel: low
    requiresConfirmation: false
    loop: { condition: "{{hasNext}}", maxIterations: 50 }
    steps:
      - ordinal: 0
        description: Wait for the rows
        action: { type: wait, selector: { cssSelector: "#payments:has(tr)" } }
        url: /payments.html
        riskLevel: low
        requiresConfirmation: false
      - ordinal: 1
        description: Read the rows
        action:
          type: extract
          script: |
            [...document.querySelectorAll("#payments tr")].map((row) => {
              const [date, supplier, reference, amount] = [...row.cells].map((cell) => cell.textContent);
              return { date, supplier, reference, amount: parseFloat(amount) };
            })
        url: /payments.html
        riskLevel: low
        requiresConfirmation: false
        captures:
          - { name: hasNext, strategy: evaluate, expression: "!document.querySelector('.pages button').hidden" }
        memoryOperations:
          - { type: append, collection: payments }
  - ordinal: 5
    description: Save the payments and add them up
    action: { type: export, exportCollection: payments, exportFormat: csv }
    url: /payments.html
    riskLevel: low
    requiresConfirmation: false
    memoryOperations:
      - { type: aggregate, collection: payments, operation: sum, field: amount, outputVariable: total }
