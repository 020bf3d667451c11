kind: source
name: discounts
file: ../data/discounts.csv
columns: [vendor_id integer, day date, "discount decimal(12,2)"]
---
kind: target
name: out
file: out.csv
columns:
  - vendor_id integer
  - pickup_datetime datetime
  - dropoff_datetime datetime
  - passenger_count integer
  - trip_distance decimal(12,2)
  - pu_location_id integer
  - do_location_id integer
  - payment_type integer
  - fare_amount decimal(12,2)
  - total_amount decimal(12,2)
  - discount decimal(12,2)
  - total_after_discount decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: filter
    name: in_season
    condition: pickup_datetime >= TO_DATE('2024-01-11', 'YYYY-MM-DD') AND pickup_datetime < TO_DATE('2024-03-31', 'YYYY-MM-DD')
  - {kind: lookup, name: offer, source: discounts, condition: vendor_id = vendor_id AND day = TRUNC(pickup_datetime)}
  - kind: expression
    name: apply
    ports:
      - total_after_discount decimal(12,2) = IIF(total_amount > 0, ROUND(total_amount * (1 - COALESCE(discount, 0) / 100), 2), NULL)
  - {kind: target, name: out}
links: [trips -> in_season, in_season -> offer, offer -> apply, apply -> out]
