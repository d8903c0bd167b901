from typing import Any

from notemart.start import keep_private, require_version, start_build


def model(dbt: Any, session: Any) -> Any:
    package_version = dbt.config.meta_get("package_version")
    own_warehouse = dbt.config.meta_get("own_warehouse")
    study = dbt.config.meta_get("study")
    data = dbt.config.meta_get("data")
    out = dbt.config.meta_get("out")
    switched_on = dbt.config.meta_get("switched_on")
    given_as_models = dbt.config.meta_get("given_as_models")
    require_version(package_version)
    if own_warehouse:
        keep_private(own_warehouse)
    return start_build(study, data, out, switched_on.split(), given_as_models.split()).to_row()
