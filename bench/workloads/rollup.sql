-- trips ordered
SET preserve_insertion_order = true;
COPY (
  SELECT pu_location_id, do_location_id, sum(total_amount) AS total,
    avg(trip_distance)::DECIMAL(12, 6) AS avg_distance,
    count(*) AS trips, max(tip_amount) AS max_tip
  FROM trips() GROUP BY ALL ORDER BY 1, 2
) TO 'out.csv';
