kind: source
name: trips
file: ../data/trips.csv
columns:
  - vendor_id integer
  - pickup_datetime datetime
  - dropoff_datetime datetime
  - passenger_count integer
  - trip_distance decimal(12,2)
  - rate_code integer
  - store_and_fwd_flag string(1)
  - pu_location_id integer
  - do_location_id integer
  - payment_type integer
  - fare_amount decimal(12,2)
  - extra decimal(12,2)
  - mta_tax decimal(12,2)
  - tip_amount decimal(12,2)
  - tolls_amount decimal(12,2)
  - improvement_surcharge decimal(12,2)
  - total_amount decimal(12,2)
  - congestion_surcharge decimal(12,2)
---
kind: source
name: day1
file: ../data/day1.csv
columns: [id bigint, cust_id string(10), phone string(11), name string(60), city string(40), email string(80), segment string(12), "balance decimal(12,2)", birth date, updated datetime]
---
kind: source
name: day2
file: ../data/day2.csv
columns: [id bigint, cust_id string(10), phone string(11), name string(60), city string(40), email string(80), segment string(12), "balance decimal(12,2)", birth date, updated datetime]
