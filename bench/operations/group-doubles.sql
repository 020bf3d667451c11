-- trips
COPY (
  SELECT pu_location_id, avg(fare_amount::DOUBLE)::DECIMAL(12, 3) AS mean, stddev(fare_amount::DOUBLE)::DECIMAL(12, 3) AS spread FROM trips() GROUP BY 1
) TO 'out.csv';
