kind: target
name: out
file: out.csv
columns:
  - pu_location_id integer
  - do_location_id integer
  - total decimal(14,2)
  - avg_distance decimal(12,6)
  - trips bigint
  - max_tip decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: aggregator
    name: routes
    groupBy: [pu_location_id, do_location_id]
    ports:
      - total decimal(14,2) = SUM(total_amount)
      - avg_distance decimal(12,6) = AVG(trip_distance)
      - trips bigint = COUNT(*)
      - max_tip decimal(12,2) = MAX(tip_amount)
  - {kind: target, name: out}
links: [trips -> routes, routes -> out]
