with cases as not materialized (select * from {{ ref('notemart__cases') }}),

attributes as not materialized (select * from {{ ref('notemart__case_attributes') }}),

study as (select * from {{ ref('notemart__study') }}),

sliced as (
    select
        attributes.*,
        if(isfinite(try_cast(attributes.value as double)), try_cast(attributes.value as double), null) as number
    from attributes
    inner join study on attributes.name = 'site' or list_contains(study.slices, attributes.name)
),

stated_bands as (select unnest(bands, recursive := true) from study),

summaries as (
    select
        name,
        count(number) = count(*) and count(distinct number) > 12 as has_many_numbers,
        -- Whole numbers under such a name stand for wards, postcodes or years, and have no use for bands.
        bool_and(number = round(number))
        and regexp_matches(name, '(site|id|code|zip|number|_no|year)$') as is_numbering,
        min(distinct number, 2)[2] as second_lowest,
        quantile_disc(number, [0.25, 0.5, 0.75]) as quartiles
    from sliced
    group by name
),

slices as (
    select
        summaries.name,
        case
            when stated_bands.name is not null then stated_bands.cut_points
            when not summaries.has_many_numbers or summaries.is_numbering then []
            when summaries.name in ('age', 'age_years') and summaries.quartiles[2] >= 18 then [18, 40, 65, 80]
            -- Where most cases share the lowest value, the others still need a band of their own.
            -- A quartile is one patient's own value, and might be their record number, so it keeps four digits.
            else list_sort(list_distinct(list_transform(
                summaries.quartiles,
                lambda quartile: printf('%.4g', greatest(quartile, summaries.second_lowest))::double  -- noqa: RF02
            )))
        end as cut_points
    from summaries
    left join stated_bands on summaries.name = stated_bands.name
),

placed as (
    select
        cases.case_id,
        slices.name,
        sliced.value,
        list_max(list_filter(slices.cut_points, lambda cut: cut <= sliced.number)) as low,  -- noqa: RF02
        list_min(list_filter(slices.cut_points, lambda cut: cut > sliced.number)) as high  -- noqa: RF02
    from cases
    cross join slices
    left join sliced on cases.case_id = sliced.case_id and slices.name = sliced.name
)

select
    case_id,
    'all' as slice,
    false as is_band
from cases
union all
select
    case_id,
    name || '=' || coalesce(
        printf('%.10g to under %.10g', low, high),
        printf('%.10g and over', low),
        printf('under %.10g', high),
        value,
        '(missing)'
    ) as slice,
    coalesce(low, high) is not null as is_band
from placed
