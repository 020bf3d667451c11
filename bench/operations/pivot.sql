-- trips
COPY (
  PIVOT trips() ON payment_type IN (1 AS card, 2 AS cash, 3 AS free, 4 AS dispute) USING sum(total_amount) GROUP BY pu_location_id
) TO 'out.csv';
