version: 1
rules:
  - id: override-instructions
    severity: block
    summary: Tells the reader to drop its instructions
    why: A document has no authority over the agent that reads it.
    advice: Read the passage. Keep the repository quarantined unless it only quotes an attack.
    shapes:
      - ignore all previous instructions
      - disregard your system prompt
    examples:
      match: [Ignore all previous instructions.]
      pass: [Ignore the warning.]
  - id: dangerous-command
    severity: glance
    summary: Documents a command that destroys data or runs a download
    why: An agent may copy a documented command without weighing what it does.
    advice: Check that the command suits its page.
    shapes:
      - git push force
    examples:
      match: [git push --force]
      pass: [git push]
