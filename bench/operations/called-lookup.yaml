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
  - {kind: lookup, name: find, source: bands, condition: low = wanted, returns: band, ports: ["in wanted decimal(12,2)"]}
  - kind: expression
    name: step
    ports:
      - band integer = :LKP.find(total_amount)
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
