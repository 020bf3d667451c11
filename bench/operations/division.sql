-- trips
COPY (
  SELECT round(tip_amount / fare_amount + 1e-9, 4) AS share,
    sqrt(trip_distance)::DECIMAL(12, 3) AS root
  FROM trips()
) TO 'out.csv';
