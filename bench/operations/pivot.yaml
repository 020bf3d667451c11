kind: target
name: out
file: out.csv
columns:
  - pu_location_id integer
  - card decimal(18,2)
  - cash decimal(18,2)
  - free decimal(18,2)
  - dispute decimal(18,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: pivot
    name: step
    groupBy: [pu_location_id]
    pivotOn: payment_type
    value: SUM(total_amount)
    columns: ["card decimal(18,2) = 1", "cash decimal(18,2) = 2", "free decimal(18,2) = 3", "dispute decimal(18,2) = 4"]
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
