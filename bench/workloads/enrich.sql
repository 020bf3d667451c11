-- trips
COPY (
  SELECT t.vendor_id, pickup_datetime, dropoff_datetime, passenger_count, trip_distance, pu_location_id, do_location_id, payment_type,
    fare_amount, total_amount, discount,
    CASE WHEN total_amount > 0 THEN round(total_amount * (1 - coalesce(discount, 0) * 0.01), 2) END AS total_after_discount
  FROM trips() t
  LEFT JOIN read_csv('../data/discounts.csv', header = true, auto_detect = false, columns = {vendor_id: INTEGER, day: DATE, discount: 'DECIMAL(12,2)'}) d
    ON d.vendor_id = t.vendor_id AND d.day = pickup_datetime::DATE
  WHERE pickup_datetime >= '2024-01-11' AND pickup_datetime < '2024-03-31'
) TO 'out.csv';
