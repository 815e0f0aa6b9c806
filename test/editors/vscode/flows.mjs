/** A flow on the example site. Its first step is on line 3, and each starts at column 5. */
export function billing(...steps) {
  return `flow {\n  in billing {\n${steps.map((step) => `    ${step}\n`).join("")}  }\n}\n`;
}

export const signIn = [
  `fill { css "#email" } $secrets.username`,
  `fill { css "#password" } $secrets.password`,
  `click { role "button" "Sign in" }`,
];

export const endless = `click { css "#never" } timeout 600000`;

/** What marks the line that runs, and the line where the debugger stands. */
export const currentStep = ".view-overlays [class*=TextEditorDecorationType]";
export const stoppedStep = ".debug-top-stack-frame-line";
