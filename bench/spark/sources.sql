CREATE TEMPORARY VIEW trips (
  vendor_id INT, pickup_datetime TIMESTAMP_NTZ, dropoff_datetime TIMESTAMP_NTZ, passenger_count INT, trip_distance DECIMAL(12, 2),
  rate_code INT, store_and_fwd_flag STRING, pu_location_id INT, do_location_id INT, payment_type INT, fare_amount DECIMAL(12, 2),
  extra DECIMAL(12, 2), mta_tax DECIMAL(12, 2), tip_amount DECIMAL(12, 2), tolls_amount DECIMAL(12, 2),
  improvement_surcharge DECIMAL(12, 2), total_amount DECIMAL(12, 2), congestion_surcharge DECIMAL(12, 2)
) USING csv OPTIONS (path '../data/trips.csv', header true);
