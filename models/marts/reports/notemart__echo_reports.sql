{{ notemart.wide_reports('echo') }}
