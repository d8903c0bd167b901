notemart:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('NOTEMART_WAREHOUSE', 'target/warehouse.duckdb') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('NOTEMART_WAREHOUSE_MEMORY', env_var('NOTEMART_SQL_MEMORY', '80%')) }}"
