-- trips
COPY (
  SELECT pu_location_id, unnest(max(total_amount, 10)) AS total_amount FROM trips() GROUP BY 1
) TO 'out.csv';
