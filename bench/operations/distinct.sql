-- trips
COPY (
  SELECT DISTINCT pu_location_id, passenger_count, tip_amount FROM trips()
) TO 'out.csv';
