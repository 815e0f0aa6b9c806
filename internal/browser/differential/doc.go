// Package differential holds only tests, of selectors in a real browser. Most compare our reading
// of generated selectors with Chromium's own parsers, and our matches with those of playwright-core.
package differential
