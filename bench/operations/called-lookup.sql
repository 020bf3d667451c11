-- trips
COPY (
  SELECT total_amount, band FROM trips() LEFT JOIN read_csv('../data/bands.csv', types = {low: 'DECIMAL(12,2)'}) ON total_amount = low
) TO 'out.csv';
