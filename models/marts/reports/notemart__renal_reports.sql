{{ notemart.wide_reports('renal') }}
