INSERT OVERWRITE DIRECTORY 'out' USING csv OPTIONS (header true)
SELECT pu_location_id, do_location_id, sum(total_amount) AS total, CAST(avg(trip_distance) AS DECIMAL(12, 6)) AS avg_distance,
  count(*) AS trips, max(tip_amount) AS max_tip
FROM trips GROUP BY ALL ORDER BY 1, 2;
