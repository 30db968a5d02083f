telemetry: "off"
extends: [recommended-strict]
rules:
  # The project names no licence.
  info-license: "off"
  info-license-strict: "off"
  # The replies to paths and methods that are not listed belong to no operation.
  no-unused-components: "off"
