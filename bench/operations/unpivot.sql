-- trips
COPY (
  UNPIVOT (SELECT vendor_id, fare_amount, tip_amount, tolls_amount FROM trips()) ON fare_amount, tip_amount, tolls_amount INTO NAME part VALUE amount
) TO 'out.csv';
