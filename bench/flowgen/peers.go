package flowgen

var python = language{head: "\"\"\"Reconciles the month's invoices.\"\"\"\n", templates: []string{
	`

def sign_in_@n(page, secrets):
    if not page.visible("#@w-@n"):
        page.fill("Email", secrets["username"])
        page.fill("form.@w input", secrets["password"])
        page.click("button", name="Sign in")
`, `

def total_@n(rows):
    total = 0
    for row in rows:
        if row["@w"] != "":
            total += float(row["@w"]) * 1.2
    return round(total, @i)
`, `

class @W@n:
    """One @w, with its address."""

    def __init__(self, name, street):
        self.name = name
        self.street = street

    def label(self):
        return f"{self.name}, {self.street} (@i)"
`, `

def pages_@n(page):
    count = 0
    # The @w list ends with a disabled link.
    while page.visible("nav.@w a.next") and count < @i:
        count += 1
        page.click("Next")
    return count
`, `

def flagged_@n(params):
    @w = {"id": params.@w, "tags": ["@w", "@W", @i], "urgent": params.days % 7 == 0}
    return [tag for tag in @w["tags"] if @w["urgent"] or tag]
`}}

var workflow = language{head: "name: Invoices\non: [push]\njobs:\n", templates: []string{
	`  @w-@n:
    runs-on: ubuntu-latest
    timeout-minutes: @i
    steps:
      - uses: actions/checkout@v5
      - name: Build the @w
        run: make @w
`, `  @w-@n:
    runs-on: ubuntu-latest
    if: github.ref == 'refs/heads/@w'
    steps:
      - name: Send the @w
        run: ./send --retries @i
        env:
          TOKEN: ${{ secrets.TOKEN }}
`, `  @w-@n:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        part: [1, @i]
    steps:
      # Each part of the @w is checked alone.
      - run: ./check @w ${{ matrix.part }}
`}}
