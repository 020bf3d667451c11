-- trips ordered
SET preserve_insertion_order = true;
COPY (
  -- avg() gives a double, which the small addend makes round half up at an exact tie.
  SELECT pu_location_id, do_location_id, sum(total_amount) AS total,
    (avg(trip_distance) + 1e-9)::DECIMAL(12, 6) AS avg_distance,
    count(*) AS trips, max(tip_amount) AS max_tip
  FROM trips() GROUP BY ALL ORDER BY 1, 2
) TO 'out.csv';
