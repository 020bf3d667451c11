-- trips
COPY (
  SELECT total_amount::DECIMAL(38, 2) * fare_amount * trip_distance * 1000000000.01 AS big
  FROM trips()
) TO 'out.csv';
