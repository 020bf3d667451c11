kind: source
name: bands
file: ../data/bands.csv
columns: ["low decimal(12,2)", "high decimal(12,2)", band integer]
---
kind: target
name: out
file: out.csv
columns:
  - total_amount decimal(12,2)
  - band integer
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - {kind: lookup, name: step, source: bands, condition: low <= total_amount AND high > total_amount}
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
