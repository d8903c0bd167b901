{{ config(materialized='view') }}

{{ notemart.unmasked_texts(ref('notemart__documents')) }}
